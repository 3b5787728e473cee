#include "bindings/json/decode.h"

#include <lauxlib.h>

enum { SLOTS_A_LEVEL = 4 };

static void push(lua_State *L, json_t *value) {
    const char *key;
    json_t *member;
    luaL_checkstack(L, SLOTS_A_LEVEL, NULL);
    if (json_is_integer(value)) {
        lua_pushinteger(L, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(L, json_real_value(value));
    } else if (json_is_string(value)) {
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    } else if (json_is_object(value) || json_is_array(value)) {
        lua_newtable(L);
        json_object_foreach(value, key, member) {
            push(L, member);
            lua_setfield(L, -2, key);
        }
        for (size_t i = 0; i < json_array_size(value); i++) {
            push(L, json_array_get(value, i));
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    } else {
        lua_pushboolean(L, json_is_true(value));
    }
}

static int push_given(lua_State *L) {
    push(L, lua_touserdata(L, 1));
    return 1;
}

void push_json(lua_State *L, json_t *value) {
    lua_pushcfunction(L, push_given);
    lua_pushlightuserdata(L, value);
    int status = lua_pcall(L, 1, 1, 0);
    json_decref(value);
    if (status != LUA_OK) lua_error(L);
}
