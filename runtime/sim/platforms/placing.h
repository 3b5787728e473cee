// Puts an actor where something else has taken it, without waking it or changing its orders.
#pragma once

#include "sim/state/state.h"

// A move and a turn about the upright, which takes `from` to `to`.
typedef struct {
    Vec3 from, to;
    float turn;
} Shift;

// How far it moves a point.
Vec3 shift_at(Shift shift, Vec3 point);

// The first tells only the grids, and can be undone by itself. The second follows, and tells its
// body, its limbs and the navmesh.
void placing_put(World *world, uint32_t slot, Vec3 position, float yaw);
void placing_commit(World *world, uint32_t slot);
