// The few things that we need of Lua and that its API does not give. `open_internals` checks them
// against the Lua that is really loaded.
#pragma once

#include <lua.h>

// Adds `internals` to the table on top of the stack.
void open_internals(lua_State *L);
