// What comes of a walker leaning on its neighbours: it shoves a prop, gives way in a jam, or finds
// that its goal is taken and that it is as near as it can get.
#pragma once

#include "sim/state/state.h"

// Both are for an agent of the crowd that has just been stepped. Any thread may ask whether there
// could be anything to settle.
bool contacts_matter(const World *world, uint32_t index);
void contacts_settle(World *world, uint32_t index);
