// A model's custom properties, as Lua values.
#pragma once

#include "bindings/vm/script.h"
#include "content/model/model.h"

void push_extra(lua_State *L, const ModelExtra *extra);
