// Keeps bodies from passing through things. Bullet looks for contacts only where a body is at the
// start of a step, so by itself it lets a fast or small one jump a floor.
#pragma once

#include "sim/state/state.h"

// `state` is what a step has made of a body that had the shape and place `before`. If its way there
// was blocked, this corrects the state and returns true. A body's centre never crosses the level or
// enters a solid fixed actor, whatever moves it.
bool tunnelling_prevent(const World *world, uint32_t slot, const Shape *before, BodyState *state);
