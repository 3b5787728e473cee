// aggro.timeline, and the marks that the simulation leaves on it.
#include "app/natives/openers.h"
#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "bindings/vm/arguments.h"

// A tick that is busier than this is a horde's, whose marks nobody could read.
enum { MOST_MARKS = 100000, MOST_MARKED_ACTORS = 300 };

static History *history_of(lua_State *L) {
    const Game *game = game_of(L);
    return game->recorder && !game->recorder->driven ? game->history : NULL;
}

static int timeline_marking(lua_State *L) {
    const History *history = history_of(L);
    lua_pushboolean(L, history && history_is_new(game_of(L)) && history->marks.count < MOST_MARKS &&
                           world_of(L)->order.count <= MOST_MARKED_ACTORS);
    return 1;
}

// mark(kind, actor or nil, text)
static int timeline_mark(lua_State *L) {
    History *history = history_of(L);
    if (!history || !history_is_new(game_of(L)) || history->marks.count >= MOST_MARKS) return 0;
    const Handle *handle = to_tagged(L, 2, TAG_ACTOR);
    Mark mark = {.tick = world_of(L)->tick, .actor = handle ? handle->ref.id : 0};
    snprintf(mark.kind, sizeof mark.kind, "%s", luaL_checkstring(L, 1));
    snprintf(mark.text, sizeof mark.text, "%s", luaL_checkstring(L, 3));
    array_push(NULL, &history->marks, mark);
    return 0;
}

static int timeline_range(lua_State *L) {
    const History *history = history_of(L);
    if (!history) return 0;
    lua_pushinteger(L, history_first(game_of(L)));
    lua_pushinteger(L, history->recorded > history->last ? history->recorded : history->last);
    lua_pushinteger(L, history->revision);
    return 3;
}

static int64_t check_tick(lua_State *L) {
    return (int64_t)check_number(L, 1, "tick", -1e15, 1e15);
}

static int timeline_seek(lua_State *L) {
    check_playing(L);
    int64_t tick = check_tick(L);
    LoopControl *loop = host_of(L)->loop;
    if (loop && history_of(L)) loop->travel = SEEK, loop->destination = tick;
    return 0;
}

static int timeline_resume(lua_State *L) {
    check_playing(L);
    int64_t tick = lua_isnoneornil(L, 1) ? world_of(L)->tick : check_tick(L);
    LoopControl *loop = host_of(L)->loop;
    if (loop && history_of(L)) loop->travel = TAKE_OVER, loop->destination = tick;
    return 0;
}

static int timeline_speed(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    double speed = lua_isnoneornil(L, 1) ? 0 : check_number(L, 1, "speed", 0.01, 16);
    if (loop && speed > 0) loop->speed = speed;
    lua_pushnumber(L, loop ? loop->speed : 1);
    return 1;
}

static int timeline_watching(lua_State *L) {
    const Game *game = game_of(L);
    bool replay = game->recorder && game->options.replay && !game->recorder->taken_over;
    lua_pushboolean(L, replay || (game->history && game->history->anchor >= 0));
    if (!game->history || game->history->anchor < 0) return 1;
    lua_pushinteger(L, game->history->anchor);
    return 2;
}

static void set_integer(lua_State *L, const char *key, int64_t value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static int timeline_marks(lua_State *L) {
    double from = check_number(L, 1, "from", -INFINITY, INFINITY),
           to = check_number(L, 2, "to", -INFINITY, INFINITY);
    const History *history = history_of(L);
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; history && i < history->marks.count; i++) {
        const Mark *mark = &history->marks.items[i];
        if ((double)mark->tick < from || (double)mark->tick > to) continue;
        lua_createtable(L, 0, 4);
        set_integer(L, "tick", mark->tick);
        if (mark->actor) set_integer(L, "id", mark->actor);
        lua_pushstring(L, mark->kind);
        lua_setfield(L, -2, "kind");
        lua_pushstring(L, mark->text);
        lua_setfield(L, -2, "text");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int timeline_ghosts(lua_State *L) {
    double from = check_number(L, 1, "from", -INFINITY, INFINITY),
           to = check_number(L, 2, "to", -INFINITY, INFINITY);
    const History *history = history_of(L);
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; history && i < history->ghosts.count; i++) {
        const Footstep *step = &history->ghosts.items[i];
        if ((double)step->tick < from || (double)step->tick > to) continue;
        lua_createtable(L, 0, 3);
        set_integer(L, "tick", step->tick);
        set_integer(L, "id", step->actor);
        push_vec3(L, step->position);
        lua_setfield(L, -2, "position");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

void open_timeline(lua_State *L) {
    if (script_of(L)->is_view) {
        script_module(L, "timeline", "timeline.",
                      (luaL_Reg[]){{"range", timeline_range},
                                   {"seek", timeline_seek},
                                   {"resume", timeline_resume},
                                   {"speed", timeline_speed},
                                   {"watching", timeline_watching},
                                   {"marks", timeline_marks},
                                   {"ghosts", timeline_ghosts},
                                   {NULL, NULL}});
    } else if (game_of(L)->history) {
        script_register(
            L, "",
            (luaL_Reg[]){{"marking", timeline_marking}, {"mark", timeline_mark}, {NULL, NULL}});
    }
}
