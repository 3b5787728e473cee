// A read-only table is empty, and its metatable has what it shows. Code that reads
// a script's table raw calls this first. kernel/base/read_only.lua makes them.
#pragma once

#include <lua.h>
#include <stdbool.h>

// If the value at `index` is one, puts its contents there instead. It allocates nothing.
bool read_only_unwrap(lua_State *L, int index);

// Adds `read_only`, with the raw functions that mods get, to the table on top of the stack.
void open_read_only(lua_State *L);
