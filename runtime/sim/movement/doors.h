// Closes the navmesh under actors that have `blocks_nav` and are standing still, and in passages.
#pragma once

#include "sim/state/state.h"

// Brings every navmesh up to date, if `doors_stale` says so. After a change, walkers plan again.
void doors_update(World *world);
// The same, once in each tick.
void doors_step(World *world);
// Sets `doors_stale` if a prop has begun or ceased to stand still.
void doors_notice(World *world, uint32_t slot);
