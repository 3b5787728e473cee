// Each of these adds its part to the kernel's `native` table, which is on top of the stack.
#pragma once

#include "bindings/vm/script.h"

void open_actor(lua_State *L);
void open_animation(lua_State *L);
void open_collector(lua_State *L);
void open_commas(lua_State *L);
void open_console(lua_State *L);
void open_files(lua_State *L);
void open_fx(lua_State *L);
void open_guard(lua_State *L);
void open_handles(lua_State *L);
void open_input(lua_State *L);
void open_inspect(lua_State *L);
void open_level(lua_State *L);
void open_lists(lua_State *L);
void open_markers(lua_State *L);
void open_nav(lua_State *L);
void open_order(lua_State *L);
void open_patterns(lua_State *L);
void open_physics(lua_State *L);
void open_random(lua_State *L);
void open_reload(lua_State *L);
void open_reports(lua_State *L);
void open_saves(lua_State *L);
void open_sim(lua_State *L);
void open_sound(lua_State *L);
void open_tape(lua_State *L);
void open_text(lua_State *L);
void open_timeline(lua_State *L);
void open_traits(lua_State *L);
void open_vec3(lua_State *L);
void open_view(lua_State *L);
void open_world(lua_State *L);
