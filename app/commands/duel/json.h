// JSON for the kernel's duels, which are its only callers.
#pragma once

#include <lua.h>

// encode(table) gives one line, with the keys in order. An empty table is a list.
int duel_encode(lua_State *L);
// decode(text) gives a table, or nil and the reason.
int duel_decode(lua_State *L);
