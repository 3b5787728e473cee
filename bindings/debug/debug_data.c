// The simulation's end of the debug data. Each function that mods call checks its arguments alike,
// and gives nothing, whether or not anybody looks.
#include "bindings/debug/debug_data.h"

#include "base/heap.h"
#include "bindings/debug/openers.h"
#include "bindings/host/host.h"
#include "sim/actor/actor.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

static const char REGISTRY_KEY;

DebugData *debug_data_of(lua_State *L) {
    const Script *view = script_of(L)->is_view ? script_of(L) : host_of(L)->view;
    if (!view || !lua_checkstack(view->L, 1)) return NULL;
    lua_rawgetp(view->L, LUA_REGISTRYINDEX, &REGISTRY_KEY);
    DebugData *data = lua_touserdata(view->L, -1);
    lua_pop(view->L, 1);
    return data;
}

static uint32_t index_of(ActorRef actor) {
    return actor.slot < MOST_WATCHED ? actor.slot : MOST_WATCHED;
}

const ActorDebug *debug_data_find(const DebugData *data, ActorRef actor) {
    const ActorDebug *entry = data->actors[index_of(actor)];
    return entry && entry->id == actor.id ? entry : NULL;
}

static ActorDebug *entry_for(lua_State *L, ActorRef actor) {
    DebugData *data = debug_data_of(L);
    if (!data || (actor.slot >= MOST_WATCHED && actor.id != data->watched.id)) return NULL;
    ActorDebug **place = &data->actors[index_of(actor)];
    if (!*place) *place = heap_alloc(1, sizeof **place);
    if ((*place)->id != actor.id) {
        array_free(NULL, &(*place)->scores);
        **place = (ActorDebug){.id = actor.id};
    }
    return *place;
}

static void forget_from(ActorDebug *entry, int64_t tick) {
    for (int i = 0; i < MOST_NOTES; i++) {
        if (entry->notes[i].tick >= tick) entry->notes[i] = (Note){0};
    }
    for (int i = 0; i < MOST_EVENTS; i++) {
        if (entry->events[i].tick >= tick) entry->events[i] = (ReceivedEvent){0};
    }
    if (entry->scored_tick >= tick) entry->scores.count = 0;
}

// begin() starts a tick. It gives whether anybody looks, and the actor that it watches.
static int debug_begin(lua_State *L) {
    DebugData *data = debug_data_of(L);
    int64_t tick = world_of(L)->tick;
    lua_pushboolean(L, data != NULL);
    if (!data) return 1;
    for (int i = 0; tick <= data->tick && i <= MOST_WATCHED; i++) { // time has gone back
        if (data->actors[i]) forget_from(data->actors[i], tick);
    }
    data->tick = tick;
    if (!actor_find(world_of(L), data->watched)) return 1;
    data->cost.recent[++data->cost.ticks % COST_TICKS] = 0;
    data->cost.depth = 0;
    push_actor(L, data->watched);
    return 2;
}

static int debug_start_clock(lua_State *L) {
    DebugData *data = debug_data_of(L);
    if (data && data->cost.depth++ == 0) data->cost.started = clock_seconds();
    return 0;
}

// stop_clock(what). A callback that runs within another is counted as part of it.
static int debug_stop_clock(lua_State *L) {
    double now = clock_seconds();
    const char *name = luaL_checkstring(L, 1);
    DebugData *data = debug_data_of(L);
    if (!data || !data->cost.depth || --data->cost.depth) return 0;
    double seconds = now - data->cost.started;
    data->cost.recent[data->cost.ticks % COST_TICKS] += seconds;
    for (int i = 0; i < MOST_CALLBACKS; i++) {
        Callback *callback = &data->cost.callbacks[i];
        if (!callback->calls) snprintf(callback->name, WORD_SIZE, "%s", name);
        if (strncmp(callback->name, name, WORD_SIZE - 1) != 0) continue;
        callback->calls++;
        callback->seconds += seconds;
        callback->worst = fmax(callback->worst, seconds);
        break;
    }
    return 0;
}

static bool take_point(lua_State *L, int index, Vec3 *point) {
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    if (!v || !(fabs(v->x) + fabs(v->y) + fabs(v->z) < WORLD_REACH)) return false;
    *point = (Vec3){(float)v->x, (float)v->y, (float)v->z};
    return true;
}

// event(actor, name, anything that may be another actor, anything that may be a position)
static int debug_event(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    ActorDebug *entry = entry_for(L, check_handle(L, 1, "actor")->ref);
    if (!entry) return 0;
    ReceivedEvent *received = entry->events;
    for (ReceivedEvent *at = received; at < entry->events + MOST_EVENTS; at++) {
        bool same = strncmp(at->name, name, WORD_SIZE - 1) == 0;
        if (same || at->tick < received->tick) received = at;
        if (same) break;
    }
    const Handle *other = to_tagged(L, 3, TAG_ACTOR);
    *received =
        (ReceivedEvent){.tick = world_of(L)->tick, .other = other ? other->ref : (ActorRef){0}};
    received->placed = take_point(L, 4, &received->position);
    memcpy(received->name, name, strnlen(name, WORD_SIZE - 1));
    return 0;
}

// The one with this text, or else the oldest, made over.
static Note *note_for(lua_State *L, ActorDebug *entry, const char *text) {
    Note *note = entry->notes;
    for (Note *at = note; at < entry->notes + MOST_NOTES; at++) {
        if (strncmp(at->text, text, NOTE_SIZE - 1) == 0) return at;
        if (at->tick < note->tick || !at->text[0]) note = at;
    }
    *note = (Note){0};
    snprintf(note->text, NOTE_SIZE, "%s", text);
    lua_Debug frame;
    if (script_caller(L, 0, &frame) < 0) return note;
    snprintf(note->file, NOTE_SIZE, "%s", frame.source + 1);
    note->line = frame.currentline;
    return note;
}

static int debug_note(lua_State *L) {
    ActorRef actor = check_handle(L, 1, "actor")->ref;
    const char *text = check_string(L, 2, "text");
    int count = lua_gettop(L) - 2;
    if (count > MOST_NOTE_NUMBERS)
        script_fail(L, "debug.note: a note has at most %d numbers", MOST_NOTE_NUMBERS);
    for (int i = 3; i < 3 + count; i++) {
        if (lua_type(L, i) != LUA_TNUMBER) fail_argument(L, i, "number", "a number");
    }
    ActorDebug *entry = entry_for(L, actor);
    if (!entry) return 0;
    Note *note = note_for(L, entry, text);
    note->tick = world_of(L)->tick;
    note->count = count;
    for (int i = 0; i < count; i++) note->numbers[i] = lua_tonumber(L, 3 + i);
    return 0;
}

// Takes the entry on top of the stack. Looking a field up by name could allocate, and so fail.
static bool take_score(lua_State *L, Score *score) {
    bool placed = false;
    if (!lua_istable(L, -1)) return false;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(key, "point") == 0) placed = take_point(L, -1, &score->point);
        if (strcmp(key, "score") == 0) score->score = lua_tonumber(L, -1);
        if (strcmp(key, "refused") == 0) score->refused = lua_toboolean(L, -1);
    }
    return placed && isfinite(score->score);
}

static int debug_score(lua_State *L) {
    ActorRef actor = check_handle(L, 1, "actor")->ref;
    if (!lua_istable(L, 2)) fail_argument(L, 2, "places", "a table");
    bool any_chosen = !lua_isnoneornil(L, 3);
    Vec3 chosen = any_chosen ? check_vec3(L, 3, "chosen") : (Vec3){0};
    ActorDebug *entry = entry_for(L, actor);
    if (!entry) return 0;
    entry->scored_tick = world_of(L)->tick;
    entry->scores.count = 0;
    for (int i = 1; i <= MOST_SCORES && lua_rawgeti(L, 2, i) != LUA_TNIL; i++) {
        Score score = {0};
        bool good = take_score(L, &score);
        score.chosen = any_chosen && vec3_equal(score.point, chosen);
        if (good) array_push(NULL, &entry->scores, score);
        lua_pop(L, 1);
    }
    return 0;
}

static int debug_data_free(lua_State *L) {
    DebugData *data = lua_touserdata(L, 1);
    for (int i = 0; i <= MOST_WATCHED; i++) {
        if (data->actors[i]) array_free(NULL, &data->actors[i]->scores);
        free(data->actors[i]);
    }
    return 0;
}

static void create_debug_data(lua_State *L) {
    memset(lua_newuserdatauv(L, sizeof(DebugData), 0), 0, sizeof(DebugData));
    lua_newtable(L);
    lua_pushcfunction(L, debug_data_free);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &REGISTRY_KEY);
}

void open_debug_data(lua_State *L) {
    if (script_of(L)->is_view) {
        if (host_of(L)->dev) create_debug_data(L);
        return;
    }
    script_module(L, "inspect", "debug.",
                  (luaL_Reg[]){{"begin", debug_begin},
                               {"start_clock", debug_start_clock},
                               {"stop_clock", debug_stop_clock},
                               {"event", debug_event},
                               {"note", debug_note},
                               {"score", debug_score},
                               {NULL, NULL}});
}
