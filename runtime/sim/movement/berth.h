// Where a walker leaves its navmesh for a goal that is on a platform.
#pragma once

#include "sim/state/state.h"

// Fails unless its goal is on a deck that stands still, within a step of ground that it can get to.
bool berth_find(const World *world, uint32_t slot, NavPoint *berth);
