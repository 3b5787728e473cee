// Calls into mods from C. guard.c gives the kernel the same.
#pragma once

#include "bindings/vm/state.h"

// A message handler, which says where an error came from.
int guard_describe(lua_State *L);

// As `lua_pcall` for two results, but watched, and charged to the function's mod. `stopped` says
// whether it was stopped for exceeding a limit.
bool guard_pcall(lua_State *L, int arguments, int handler, bool *stopped);

void open_guard(lua_State *L);
