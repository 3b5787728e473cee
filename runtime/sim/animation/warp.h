// Stretches and turns a clip's root motion, so that by a given time it faces a place from nearby.
#pragma once

#include "sim/state/posing.h"
#include "sim/state/state.h"

// The actor's step, in the world, and its turn, as its clip goes from one time to the next. The
// first must be before the warp's `by`. Any thread may call it for actors of its own.
RootPlace warp_move(const World *world, const Actor *actor, float from, float to);
