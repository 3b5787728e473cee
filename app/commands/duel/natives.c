#include "app/commands/duel/natives.h"

#include "app/session/session.h"
#include "base/hash.h"
#include "bindings/json/decode.h"
#include "bindings/json/encode.h"

#include <stdlib.h>

// setup(argument) sets a fight up in the way that a recording keeps.
static int duel_setup(lua_State *L) {
    size_t size;
    const char *argument = luaL_checklstring(L, 1, &size);
    Error error;
    if (session_change(session_of(L), CHANGE_DUEL_SETUP, argument, size, &error)) return 0;
    lua_pushstring(L, error.message);
    return lua_error(L);
}

static int duel_hash_file(lua_State *L) {
    Bytes bytes = {0};
    Error unread;
    bool read = files_read(luaL_checkstring(L, 1), &bytes, &unread);
    lua_pushinteger(L, read ? (lua_Integer)hash_bytes(HASH_START, bytes.data, bytes.size) : 0);
    free(bytes.data);
    return 1;
}

// encode(table) gives one line of JSON.
static int duel_encode(lua_State *L) {
    static const JsonDialect DIALECT = {.replacement = '?',
                                        .replaces_zeros = true,
                                        .empty_is_list = true,
                                        .null_unless_finite = true};
    json_t *value = encode_json(L, 1, &DIALECT);
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(value);
    value = json_string(text);
    free(text);
    push_json(L, value);
    return 1;
}

// decode(text) gives a table, or nil and the reason.
static int duel_decode(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    json_error_t error;
    json_t *value = json_loadb(text, size, 0, &error);
    if (value) {
        push_json(L, value);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error.text);
    return 2;
}

void open_duel(lua_State *L) {
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"setup", duel_setup},
                               {"hash_file", duel_hash_file},
                               {"encode", duel_encode},
                               {"decode", duel_decode},
                               {NULL, NULL}},
                  0);
}
