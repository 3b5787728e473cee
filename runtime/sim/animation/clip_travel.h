// How a clip with root motion moves its actor in one tick, with any warp.
#pragma once

#include "sim/state/state.h"

// These take an actor whose motion is `by_clip`. Any thread may call them for actors of its own.

// The velocity that stands in for that of its own orders. Call it once in a tick.
Vec3 clip_travel_plan(const World *world, uint32_t slot);
// The degrees by which the plan turns it. Fails if the clip leaves turning to `face`.
bool clip_travel_turn(const Actor *actor, float *turn);
