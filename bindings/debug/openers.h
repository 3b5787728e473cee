// Each adds its file's natives to the kernel's `native` table, which is on top of the stack.
// app/natives/natives.c lists them.
#pragma once

#include "bindings/vm/script.h"

void open_debug_data(lua_State *L);
void open_debug_noises(lua_State *L);
void open_debug_pose(lua_State *L);
void open_debug_queries(lua_State *L);
void open_probes(lua_State *L);
void open_profile(lua_State *L);
void open_trace(lua_State *L);
void open_wireframes(lua_State *L);
void open_zone_outlines(lua_State *L);
