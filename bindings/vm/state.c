#include "bindings/vm/state.h"

void script_register(lua_State *L, const char *prefix, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_pushfstring(L, "%s%s", prefix, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
}

void script_module(lua_State *L, const char *name, const char *prefix, const luaL_Reg *functions) {
    luaL_getsubtable(L, -1, name);
    script_register(L, prefix, functions);
    lua_pop(L, 1);
}
