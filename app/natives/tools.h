// The natives of the kernel's tools.
#pragma once

#include "bindings/vm/script.h"

void open_tools(lua_State *L);
