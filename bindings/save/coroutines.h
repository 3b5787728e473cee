// With these natives the kernel reads where a coroutine stands, and brings a new one to the same
// place. It never builds a frame: Lua makes each, as it is stepped through the calls.
#pragma once

#include <lua.h>

void open_coroutines(lua_State *L);
