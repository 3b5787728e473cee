// Tells a passage's owner of those whose way leads through it, and has them wait their turn.
#pragma once

#include "sim/state/state.h"

// Looks at a share of the doors and walkers in each tick. Queues `approached`.
void queues_step(World *world);

// Whether an actor is near enough to a busy passage for that to be what holds it up. Any thread may
// ask.
bool queues_explain_delay(const World *world, uint32_t slot);
// The id of the lift that it is making for, or 0.
uint32_t queues_lift_ahead(const Motion *motion);
// Whether it has yet to get clear of a door or a lift, and so cannot count the crowd that it has
// met as its goal.
bool queues_must_go_on(const World *world, uint32_t slot);
