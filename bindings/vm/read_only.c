#include "bindings/vm/read_only.h"

#include "bindings/vm/errors.h"

// Its address is the key of the contents, so no script can pass off a table as read-only.
static const char CONTENTS;

bool read_only_unwrap(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return false;
    bool is_read_only = lua_rawgetp(L, -1, &CONTENTS) == LUA_TTABLE;
    if (is_read_only) lua_copy(L, -1, index);
    lua_pop(L, 2);
    return is_read_only;
}

// contents(value) gives those of a read-only table, and otherwise nothing.
static int read_only_contents(lua_State *L) {
    lua_settop(L, 1);
    return read_only_unwrap(L, 1);
}

static int read_only_length(lua_State *L) {
    read_only_unwrap(L, 1);
    luaL_argexpected(L, lua_istable(L, 1) || lua_type(L, 1) == LUA_TSTRING, 1, "table or string");
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
    return 1;
}

static int read_only_get(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 2);
    lua_settop(L, 2);
    read_only_unwrap(L, 1);
    lua_rawget(L, 1);
    return 1;
}

static int read_only_refuse(lua_State *L) {
    script_fail(L, "a table in props cannot be changed, since actors share it; replace it with "
                   "self:set, or keep a copy in self.data");
}

static int read_only_set(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 3);
    lua_settop(L, 3);
    if (read_only_unwrap(L, 1)) read_only_refuse(L);
    lua_rawset(L, 1);
    return 1;
}

void open_read_only(lua_State *L) {
    script_module(L, "read_only", "",
                  (luaL_Reg[]){{"contents", read_only_contents},
                               {"refuse", read_only_refuse},
                               {"rawget", read_only_get},
                               {"rawlen", read_only_length},
                               {"rawset", read_only_set},
                               {NULL, NULL}});
    lua_getfield(L, -1, "read_only");
    lua_pushlightuserdata(L, (void *)&CONTENTS);
    lua_setfield(L, -2, "key");
    lua_pop(L, 1);
}
