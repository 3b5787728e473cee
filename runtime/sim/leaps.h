// Takes an actor across a level's link, in an arc.
#pragma once

#include "sim/state.h"

// For an actor whose route has brought it to a link. Queues `link`.
void leap_begin(World *world, uint32_t slot);

// One tick of it. Queues `landed` at the last.
void leap_step(World *world, uint32_t slot);
