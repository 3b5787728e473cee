// Each adds its file's natives to the kernel's `native` table, which is on top of the stack.
// app/natives/natives.c lists them.
#pragma once

#include "bindings/vm/script.h"

void open_actor(lua_State *L);
void open_animation(lua_State *L);
void open_humanoid(lua_State *L);
void open_handles(lua_State *L);
void open_input(lua_State *L);
void open_level(lua_State *L);
void open_light(lua_State *L);
void open_map(lua_State *L);
void open_nav(lua_State *L);
void open_origins(lua_State *L);
void open_physics(lua_State *L);
void open_posing(lua_State *L);
void open_ragdoll(lua_State *L);
void open_riding(lua_State *L);
void open_scheduler(lua_State *L);
void open_sight(lua_State *L);
void open_traits(lua_State *L);
void open_world(lua_State *L);
void open_zones(lua_State *L);
