// Marks left on surfaces. Each rides on the actor that it was put on, and goes with it. Nothing in
// the simulation reads them.
#pragma once

#include "sim/state/state.h"

// Beyond this, the oldest goes.
enum { MOST_DECALS = 256 };

// The position and normal are the world's. `arena` holds the list, or is NULL.
void decals_add(const World *world, Arena *arena, DecalArray *decals, Decal decal);

// Gives it in the world's space as of `pose`, which is its actor's. Fails if its time is up or its
// actor is gone.
bool decal_locate(const World *world, const Decal *decal, const Pose *pose, Vec3 *position,
                  Vec3 *normal);
