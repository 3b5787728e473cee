// JSON as Lua values.
#pragma once

#include <jansson.h>
#include <lua.h>

// Takes the value, and frees it even if Lua has no room for the copy. A null becomes false.
void push_json(lua_State *L, json_t *value);
