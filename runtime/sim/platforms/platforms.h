// Carries out the orders of actors whose `movement` is "platform".
#pragma once

#include "sim/state/state.h"

// Replaces its order with a turn about the upright through `pivot`, by the shorter way. A negative
// `speed` means its `turn_speed`.
void platforms_turn_to(World *world, uint32_t slot, float yaw, Vec3 pivot, float speed);

// It comes before all other movement, so that riders walk on from where they have been taken.
// Queues `arrived`, `stuck` and `blocked`.
void platforms_step(World *world);
