// table.insert, remove and move. Lua's own loop in C as far as `#t` says, which a `__len` or a few
// keys far apart can make all but endless. These do the same, and let the watchdog stop them.
#include "bindings/stdlib/openers.h"
#include "bindings/vm/read_only.h"
#include "bindings/vm/watchdog.h"

enum { CHECK_INTERVAL = 4096 };

static void copy_items(lua_State *L, lua_Integer from, lua_Integer count, int target,
                       lua_Integer to) {
    bool backwards = to > from && lua_rawequal(L, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = backwards ? count - 1 - done : done;
        if (done % CHECK_INTERVAL == CHECK_INTERVAL - 1) watchdog_check(L);
        lua_geti(L, 1, from + offset);
        lua_seti(L, target, to + offset);
    }
}

static lua_Integer check_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(L, 1);
    luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of bounds");
    return length;
}

static int list_insert(lua_State *L) {
    lua_Integer length = check_length(L), at = length + 1;
    if (lua_gettop(L) == 3) {
        at = luaL_checkinteger(L, 2);
        luaL_argcheck(L, at >= 1 && at <= length + 1, 2, "position out of bounds");
        copy_items(L, at, length + 1 - at, 1, at + (at <= length));
    } else if (lua_gettop(L) != 2) {
        return luaL_error(L, "wrong number of arguments to 'insert'");
    }
    lua_seti(L, 1, at);
    return 0;
}

static int list_remove(lua_State *L) {
    lua_Integer length = check_length(L), at = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
    lua_geti(L, 1, at);
    if (at < length) copy_items(L, at + 1, length - at, 1, at);
    lua_pushnil(L);
    lua_seti(L, 1, at < length ? length : at);
    return 1;
}

static int list_move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3),
                to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, target, LUA_TTABLE);
    if (last >= first) {
        lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
        luaL_argcheck(L, span <= 100000000, 3, "more than 100000000 items");
        luaL_argcheck(L, to <= LUA_MAXINTEGER - (lua_Integer)span, 4, "destination wrap around");
        copy_items(L, first, (lua_Integer)span + 1, target, to);
    }
    lua_pushvalue(L, target);
    return 1;
}

void open_lists(lua_State *L) {
    lua_getglobal(L, "table");
    luaL_setfuncs(
        L,
        (luaL_Reg[]){
            {"insert", list_insert}, {"remove", list_remove}, {"move", list_move}, {NULL, NULL}},
        0);
    lua_pop(L, 1);
}
