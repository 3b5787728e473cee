// Passages open and shut often. So after one has, only the walkers whom it may concern plan again,
// and only a few of them in each tick.
#pragma once

#include "sim/state/state.h"

// Gives the level the world's doors, and tells the walkers.
void replanning_set_doors(World *world);
void replanning_step(World *world);
