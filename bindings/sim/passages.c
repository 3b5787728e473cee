#include "bindings/sim/passages.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"

#include <float.h>
#include <string.h>

// Level editors write 0 and 1.
static bool read_switch(lua_State *L, int props, const char *name, bool fallback) {
    int kind = lua_getfield(L, props, name);
    bool on = fallback;
    if (kind == LUA_TBOOLEAN) on = lua_toboolean(L, -1);
    double number = kind == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    if (number == 0 || number == 1) on = number == 1;
    lua_pop(L, 1);
    return on;
}

static float read_limit(lua_State *L, int props, const char *name) {
    double metres = lua_getfield(L, props, name) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0;
    lua_pop(L, 1);
    return metres > 0 ? (float)fmin(metres, WORLD_REACH) : 0;
}

NavAbilities read_abilities(lua_State *L, int props) {
    return (NavAbilities){.opens_doors = read_switch(L, props, "opens_doors", false),
                          .uses_lifts = read_switch(L, props, "uses_lifts", false),
                          .leaps = {read_limit(L, props, "jump_height"),
                                    read_limit(L, props, "jump_distance"),
                                    read_limit(L, props, "drop_height")}};
}

// Until a script has made positions of them all, there are none.
static void read_stops(lua_State *L, int props, PassageProps *passage) {
    bool listed = lua_getfield(L, props, "stops") == LUA_TTABLE;
    read_only_unwrap(L, -1);
    size_t count = listed ? lua_rawlen(L, -1) : 0;
    if (count > MOST_STOPS) fail_argument(L, -1, "stops", "a list of up to 16 positions");
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        if (to_tagged(L, -1, TAG_VEC3))
            passage->stops[passage->stop_count++] = check_vec3(L, -1, "stops");
        lua_pop(L, 1);
    }
    if (passage->stop_count != count) passage->stop_count = 0;
    lua_pop(L, 1);
}

void read_passage(lua_State *L, int props, PassageProps *passage) {
    const char *kind = lua_getfield(L, props, "passage") == LUA_TSTRING ? lua_tostring(L, -1) : "";
    *passage = (PassageProps){.kind = strcmp(kind, "door") == 0   ? PASSAGE_DOOR
                                      : strcmp(kind, "lift") == 0 ? PASSAGE_LIFT
                                                                  : PASSAGE_NONE};
    lua_pop(L, 1);
    if (passage->kind == PASSAGE_NONE) return;
    passage->yaw = field_float(L, props, "yaw", 0, -FLT_MAX, FLT_MAX);
    passage->locked = read_switch(L, props, "locked", false);
    if (passage->kind == PASSAGE_LIFT) {
        read_stops(L, props, passage);
    } else {
        passage->locked |= !read_switch(L, props, "usable", true);
    }
}
