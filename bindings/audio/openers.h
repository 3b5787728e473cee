// Each adds its file's natives to the kernel's `native` table, which is on top of the stack.
// app/natives/natives.c lists them.
#pragma once

#include "bindings/vm/script.h"

void open_sound(lua_State *L);
