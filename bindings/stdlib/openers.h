// Each adds its file's natives to the kernel's `native` table, which is on top of the stack.
// app/natives/natives.c lists them.
#pragma once

#include "bindings/vm/script.h"

void open_decimal_commas(lua_State *L);
void open_lists(lua_State *L);
void open_order(lua_State *L);
void open_patterns(lua_State *L);
void open_random(lua_State *L);
void open_text(lua_State *L);
void open_vec3(lua_State *L);
