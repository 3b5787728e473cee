// What the bindings of the view share.
#pragma once

#include "bindings/host/host.h"
#include "bindings/vm/arguments.h"

#define FAR_PIXELS 1e6
#define WHITE ((Color){1, 1, 1, 1})

static inline Frame *frame_of(lua_State *L) {
    return &host_of(L)->frame;
}

static inline Window *window_of(lua_State *L) {
    return host_of(L)->window;
}

static inline Color optional_color(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? WHITE : check_color(L, index, "color");
}

// Leaves a table at `index`, if need be an empty one, with nothing above it.
static inline void expect_options(lua_State *L, int index, const char *const *names) {
    bool given = check_options(L, index, names);
    lua_settop(L, index);
    if (given) return;
    lua_newtable(L);
    lua_replace(L, index);
}

// For a function that sets a switch if it is given a value.
static inline bool optional_switch(lua_State *L, const char *name, bool now) {
    if (lua_isnoneornil(L, 1)) return now;
    if (!lua_isboolean(L, 1)) fail_argument(L, 1, name, "true or false");
    return lua_toboolean(L, 1);
}
