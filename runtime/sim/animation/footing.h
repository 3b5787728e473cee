// The ground under an actor, and its feet on that ground. It keeps no state and takes no part in a
// tick: the rays are cast when a pose is asked for.
#pragma once

#include "sim/state/state.h"

// The first thing that the actor could stand on along a ray downwards: the level, or a solid box.
bool footing_find(const World *world, const Actor *actor, Ray ray, RayHit *hit);

// Changes a pose, which was made for a level floor, to fit the ground.
void footing_plant(const World *world, const Actor *actor, float ago, Affine *pose);
