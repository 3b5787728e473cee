// aggro.timeline, and the events that the simulation leaves on it, which Lua calls marks.
#include "app/natives/openers.h"
#include "app/session/seeking.h"
#include "bindings/vm/fields.h"

// A tick that is busier than this is a horde's, whose events nobody could read.
enum { MOST_EVENTS = 100000, MOST_MARKED_ACTORS = 300 };

// NULL if the game cannot be rewound now.
static Timeline *timeline_of(lua_State *L) {
    Rewind *rewind = session_of(L)->rewind;
    return rewind_is_active(rewind) ? &rewind->timeline : NULL;
}

static bool takes_events(lua_State *L) {
    const Timeline *timeline = timeline_of(L);
    return timeline && rewind_tick_is_new(session_of(L)->rewind) &&
           timeline->events.count < MOST_EVENTS;
}

static int timeline_marking(lua_State *L) {
    lua_pushboolean(L, takes_events(L) && world_of(L)->order.count <= MOST_MARKED_ACTORS);
    return 1;
}

// mark(kind, actor or nil, text)
static int timeline_mark(lua_State *L) {
    if (!takes_events(L)) return 0;
    const Handle *handle = to_tagged(L, 2, TAG_ACTOR);
    TimelineEvent event = {.tick = world_of(L)->tick, .actor = handle ? handle->ref.id : 0};
    snprintf(event.kind, sizeof event.kind, "%s", luaL_checkstring(L, 1));
    snprintf(event.text, sizeof event.text, "%s", luaL_checkstring(L, 3));
    array_push(NULL, &timeline_of(L)->events, event);
    return 0;
}

static int timeline_range(lua_State *L) {
    const Timeline *timeline = timeline_of(L);
    if (!timeline) return 0;
    lua_pushinteger(L, rewind_first_tick(session_of(L)->rewind));
    lua_pushinteger(L, timeline->recorded > timeline->last ? timeline->recorded : timeline->last);
    lua_pushinteger(L, timeline->revision);
    return 3;
}

static int64_t check_tick(lua_State *L) {
    return (int64_t)check_number(L, 1, "tick", -1e15, 1e15);
}

static int request_seek(lua_State *L, SeekRequest request, int64_t tick) {
    LoopControl *loop = host_of(L)->loop;
    if (!loop || !timeline_of(L)) return 0;
    loop->seek_request = request;
    loop->seek_tick = tick;
    return 0;
}

static int timeline_seek(lua_State *L) {
    check_playing(L);
    return request_seek(L, SEEK_AND_WATCH, check_tick(L));
}

static int timeline_resume(lua_State *L) {
    check_playing(L);
    int64_t tick = lua_isnoneornil(L, 1) ? world_of(L)->tick : check_tick(L);
    return request_seek(L, SEEK_AND_TAKE_OVER, tick);
}

static int timeline_speed(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    double speed = lua_isnoneornil(L, 1) ? 0 : check_number(L, 1, "speed", 0.01, 16);
    if (loop && speed > 0) loop->speed = speed;
    lua_pushnumber(L, loop ? loop->speed : 1);
    return 1;
}

static int timeline_watching(lua_State *L) {
    int64_t anchor = session_anchor(session_of(L));
    lua_pushboolean(L, session_is_watching(session_of(L)));
    if (anchor < 0) return 1;
    lua_pushinteger(L, anchor);
    return 2;
}

static int timeline_marks(lua_State *L) {
    double from = check_number(L, 1, "from", -INFINITY, INFINITY),
           to = check_number(L, 2, "to", -INFINITY, INFINITY);
    const Timeline *timeline = timeline_of(L);
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; timeline && i < timeline->events.count; i++) {
        const TimelineEvent *event = &timeline->events.items[i];
        if ((double)event->tick < from || (double)event->tick > to) continue;
        lua_createtable(L, 0, 4);
        set_integer(L, "tick", event->tick);
        if (event->actor) set_integer(L, "id", event->actor);
        set_text(L, "kind", event->kind);
        set_text(L, "text", event->text);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int timeline_ghosts(lua_State *L) {
    double from = check_number(L, 1, "from", -INFINITY, INFINITY),
           to = check_number(L, 2, "to", -INFINITY, INFINITY);
    const Timeline *timeline = timeline_of(L);
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; timeline && i < timeline->ghosts.count; i++) {
        const TrailPoint *point = &timeline->ghosts.items[i];
        if ((double)point->tick < from || (double)point->tick > to) continue;
        lua_createtable(L, 0, 3);
        set_integer(L, "tick", point->tick);
        set_integer(L, "id", point->actor);
        set_vec3(L, "position", point->position);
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
    } else if (session_of(L)->rewind) {
        script_register(
            L, "",
            (luaL_Reg[]){{"marking", timeline_marking}, {"mark", timeline_mark}, {NULL, NULL}});
    }
}
