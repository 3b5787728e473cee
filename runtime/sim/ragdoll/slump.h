// Lays a ragdoll on the ground without simulating its fall, for one that must stop before it is
// down.
#pragma once

#include "sim/state/state.h"

// Moves the limbs and the actor there at once, and starts the blend that shows them falling. Fails
// if there is no ground under it.
bool slump_begin(World *world, uint32_t slot);
