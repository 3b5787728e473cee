// The view's end of the debug data. What was gathered on ticks that a rewind has undone is left
// out.
#include "bindings/debug/debug_data.h"
#include "bindings/debug/openers.h"
#include "bindings/vm/fields.h"
#include "sim/actor/actor.h"

static const ActorDebug NOTHING;

static const ActorDebug *check_entry(lua_State *L) {
    const ActorDebug *entry = debug_data_find(debug_data_of(L), check_handle(L, 1, "actor")->ref);
    return entry ? entry : &NOTHING;
}

// Ends the entry on top of the stack, and adds it to the list below.
static void append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int debug_watch(lua_State *L) {
    ActorRef actor = lua_isnoneornil(L, 1) ? (ActorRef){0} : check_handle(L, 1, "actor")->ref;
    DebugData *data = debug_data_of(L);
    if (actor.id != data->watched.id) data->cost = (Cost){0};
    data->watched = actor;
    return 0;
}

// Each has its numbers from 1 up, for the kernel to put into its text.
static int debug_notes(lua_State *L) {
    const ActorDebug *entry = check_entry(L);
    lua_newtable(L);
    for (const Note *note = entry->notes; note < entry->notes + MOST_NOTES; note++) {
        if (!note->text[0] || note->tick > world_of(L)->tick) continue;
        lua_newtable(L);
        set_integer(L, "tick", note->tick);
        set_text(L, "text", note->text);
        if (note->line) {
            lua_pushfstring(L, "%s:%d", note->file, note->line);
            lua_setfield(L, -2, "source");
        }
        for (int i = 0; i < note->count; i++) {
            push_amount(L, note->numbers[i]);
            lua_rawseti(L, -2, i + 1);
        }
        append(L);
    }
    return 1;
}

static int debug_events(lua_State *L) {
    const ActorDebug *entry = check_entry(L);
    lua_newtable(L);
    for (const ReceivedEvent *at = entry->events; at < entry->events + MOST_EVENTS; at++) {
        if (!at->name[0] || at->tick > world_of(L)->tick) continue;
        lua_newtable(L);
        set_integer(L, "tick", at->tick);
        set_text(L, "name", at->name);
        if (at->placed) set_vec3(L, "position", at->position);
        if (actor_find(world_of(L), at->other)) set_actor(L, "actor", at->other);
        append(L);
    }
    return 1;
}

static int debug_scores(lua_State *L) {
    const ActorDebug *entry = check_entry(L);
    lua_newtable(L);
    if (!entry->scores.count || entry->scored_tick > world_of(L)->tick) return 1;
    for (uint32_t i = 0; i < entry->scores.count; i++) {
        const Score *score = &entry->scores.items[i];
        lua_newtable(L);
        set_vec3(L, "point", score->point);
        set_number(L, "score", score->score);
        set_flag(L, "refused", score->refused);
        set_flag(L, "chosen", score->chosen);
        append(L);
    }
    lua_pushinteger(L, entry->scored_tick);
    return 2;
}

static int debug_cost(lua_State *L) {
    const Cost *cost = &debug_data_of(L)->cost;
    lua_newtable(L);
    set_integer(L, "ticks", cost->ticks);
    lua_newtable(L);
    for (int64_t tick = cost->ticks - COST_TICKS + 1; tick <= cost->ticks; tick++) {
        if (tick < 1) continue;
        lua_pushnumber(L, cost->recent[tick % COST_TICKS]);
        append(L);
    }
    lua_setfield(L, -2, "recent");
    lua_newtable(L);
    for (int i = 0; i < MOST_CALLBACKS && cost->callbacks[i].calls; i++) {
        lua_newtable(L);
        set_text(L, "name", cost->callbacks[i].name);
        set_integer(L, "calls", cost->callbacks[i].calls);
        set_number(L, "seconds", cost->callbacks[i].seconds);
        set_number(L, "worst", cost->callbacks[i].worst);
        append(L);
    }
    lua_setfield(L, -2, "callbacks");
    return 1;
}

void open_debug_queries(lua_State *L) {
    script_module(L, "inspect", "debug.",
                  (luaL_Reg[]){{"watch", debug_watch},
                               {"notes", debug_notes},
                               {"events", debug_events},
                               {"scores", debug_scores},
                               {"cost", debug_cost},
                               {NULL, NULL}});
}
