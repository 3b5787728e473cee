// The functions of a kernel.DuelRequest.
#pragma once

#include <lua.h>

// Adds them to the table on top of the stack.
void open_duel(lua_State *L);
