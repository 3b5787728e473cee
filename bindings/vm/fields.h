// Each of these sets one field of the table on top of the stack.
#pragma once

#include "bindings/vm/arguments.h"

static inline void set_integer(lua_State *L, const char *key, int64_t value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_flag(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_text(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_vec3(lua_State *L, const char *key, Vec3 value) {
    push_vec3(L, value);
    lua_setfield(L, -2, key);
}

static inline void set_actor(lua_State *L, const char *key, ActorRef value) {
    push_actor(L, value);
    lua_setfield(L, -2, key);
}
