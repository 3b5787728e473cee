// What the bindings for the picture share.
#pragma once

#include "bindings/host/host.h"
#include "bindings/vm/arguments.h"

#define FAR_PIXELS 1e6
#define WHITE ((Color){1, 1, 1, 1})

static inline Frame *frame_of(lua_State *L) {
    return &host_of(L)->frame;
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
