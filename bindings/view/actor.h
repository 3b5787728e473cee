// A picture falls between two ticks. The view is told where an actor is drawn, so that whatever it
// puts on one stays on it.
#pragma once

#include "bindings/vm/script.h"

Vec3 check_drawn_place(lua_State *L, int index, const char *name);
