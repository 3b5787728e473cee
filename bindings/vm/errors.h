// Errors that point at a mod's own line, however many calls of the kernel's lie in between.
#pragma once

#include "bindings/vm/state.h"

// The name of each of the kernel's chunks starts so. A mod cannot give a chunk such a name.
#define KERNEL_PREFIX "=[aggro] "

bool script_is_kernel(const lua_Debug *frame);
// In full, where Lua's own messages shorten it.
const char *script_file_of(const lua_Debug *frame);
// Finds the innermost Lua function, from `level` out, that is not the kernel's. Returns its level
// or -1.
int script_caller(lua_State *L, int level, lua_Debug *frame);

// Raises an error at that function's file and line.
__attribute__((noreturn)) void script_fail(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
