// Takes an actor across a level's link, or a found leap, in an arc.
#pragma once

#include "sim/movement/obstacles.h"

// For an actor that is making for the start of a link. If it is near enough, and the way is clear,
// it takes off and queues `link`.
void leap_try(World *world, uint32_t slot, uint32_t link, Segment ends, float speed);

// One tick of it. Queues `landed` at the last.
void leap_step(World *world, uint32_t slot);
