// Bursts, beams, flashes and lights. Each is only a description and the tick that it began on, so
// its look is a function of time, and it pauses and rewinds with the world. Nothing in the
// simulation reads them.
#pragma once

#include "sim/state/state.h"

// Beyond this, the oldest goes.
enum { MOST_EFFECTS = 1024, MOST_IN_BURST = 256 };

// Starts it at `tick`, and drops those that are over. `arena` holds the list, or is NULL.
void effects_add(Arena *arena, EffectArray *effects, Effect effect, int64_t tick);

// A burst of that style with every default.
Effect effect_burst(BurstStyle style, Vec3 position);
