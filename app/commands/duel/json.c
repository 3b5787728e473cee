#include "app/commands/duel/json.h"

#include "base/heap.h"

#include <jansson.h>
#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { SLOTS_A_LEVEL = 4 };

// JSON is UTF-8, and a mod's names need not be.
static json_t *make_string(lua_State *L) {
    size_t size;
    const char *original = lua_tolstring(L, -1, &size);
    unsigned char *text = heap_copy(original, size + 1);
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate(text + at, (utf8proc_ssize_t)(size - at), &code);
        if (length < 1 || code == 0) text[at] = '?';
        at += length < 1 ? 1 : (size_t)length;
    }
    json_t *string = json_stringn((char *)text, size);
    free(text);
    return string;
}

// From the top of the stack. It raises no error, so nothing leaks.
static json_t *make(lua_State *L) {
    if (lua_isinteger(L, -1)) return json_integer(lua_tointeger(L, -1));
    if (lua_type(L, -1) == LUA_TNUMBER)
        return isfinite(lua_tonumber(L, -1)) ? json_real(lua_tonumber(L, -1)) : json_null();
    if (lua_type(L, -1) == LUA_TSTRING) return make_string(L);
    if (!lua_istable(L, -1) || !lua_checkstack(L, SLOTS_A_LEVEL)) return json_null();
    json_t *fields = json_object();
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING)
            json_object_set_new(fields, lua_tostring(L, -2), make(L));
    }
    if (json_object_size(fields)) return fields;
    json_decref(fields);
    json_t *items = json_array();
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        json_array_append_new(items, make(L));
        lua_pop(L, 1);
    }
    return items;
}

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

// Takes the value, and frees it even if Lua has no room for the copy.
static int give(lua_State *L, json_t *value) {
    lua_pushcfunction(L, push_given);
    lua_pushlightuserdata(L, value);
    int status = lua_pcall(L, 1, 1, 0);
    json_decref(value);
    return status == LUA_OK ? 1 : lua_error(L);
}

int duel_encode(lua_State *L) {
    lua_settop(L, 1);
    json_t *value = make(L);
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENSURE_ASCII |
                                       JSON_REAL_PRECISION(15));
    json_decref(value);
    value = json_string(text);
    free(text);
    return give(L, value);
}

int duel_decode(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    json_error_t error;
    json_t *value = json_loadb(text, size, 0, &error);
    if (value) return give(L, value);
    lua_pushnil(L);
    lua_pushstring(L, error.text);
    return 2;
}
