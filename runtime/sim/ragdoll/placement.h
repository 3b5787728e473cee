// Keeps a limp actor and its limbs in one place, and finds where it gets up.
#pragma once

#include "sim/ragdoll/terrain.h"

// Takes the limbs along, if something else has moved or turned the actor.
void placement_follow_actor(const Actor *actor, Ragdoll *ragdoll);
// Puts the actor under the root limb, on the ground if it lies there.
void placement_follow_limbs(World *world, uint32_t slot, const Terrain *terrain);
// False for a walker that is falling with nothing below it, and would be left in the air.
bool placement_can_stand(World *world, const Actor *actor);
// Puts the actor where it can stand, and turns it the way that it will face as it sits up.
void placement_stand(World *world, uint32_t slot);

// The limbs as they are now, seen from the ragdoll's `origin` and `facing`.
LimpPose placement_pose(const Ragdoll *ragdoll);
// Of its centre of mass.
Vec3 limbs_velocity(const Ragdoll *ragdoll);
