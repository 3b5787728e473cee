// Each adds its file's natives to the kernel's `native` table, which is on top of the stack.
// app/natives/natives.c lists them.
#pragma once

#include "bindings/vm/script.h"

void open_camera(lua_State *L);
void open_controls(lua_State *L);
void open_draw(lua_State *L);
void open_drawn_actor(lua_State *L);
void open_fx(lua_State *L);
void open_graphics(lua_State *L);
void open_loop_control(lua_State *L);
void open_ui(lua_State *L);
void open_view_queries(lua_State *L);
void open_window(lua_State *L);
