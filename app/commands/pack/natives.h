#pragma once

#include <lua.h>

// Adds what kernel/types/pack.lua describes to the table on top of the stack.
void open_pack(lua_State *L);
