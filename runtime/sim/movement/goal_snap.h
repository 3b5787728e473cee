// Snaps a goal to the navmesh: where a walk to it ends, and whether that counts as being there.
#pragma once

#include "sim/state/state.h"

// How near its goal an actor counts as there.
float goal_tolerance(const World *world, uint32_t slot);

// Whether a walker can get to its goal: to that storey, that side of any wall, and within the
// tolerance or the room that its own body needs. If not, `end` is as near as it can get.
bool goal_snap_find(const World *world, uint32_t slot, NavPoint *end);
