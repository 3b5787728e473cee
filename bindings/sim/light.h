// The props `light` and `sight_in_dark`. A value of the wrong shape is a mod's own data.
#pragma once

#include "bindings/vm/script.h"

// Gives the actor the light in the props at `index`, or none.
void apply_light(lua_State *L, int index, uint32_t slot);
// The share of its range that the dark takes from an actor with the props at `index`.
float read_night_blindness(lua_State *L, int index);
