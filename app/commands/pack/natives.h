// `native.pack`, which only this command has.
#pragma once

#include <lua.h>

void open_pack(lua_State *L);
