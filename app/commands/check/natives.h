// `native.reach`, which only this command has: where on the navmesh a player can get to.
#pragma once

#include <lua.h>

void open_reach(lua_State *L);
