// Puts right what a step has left wrong. Bullet's C API joins rigid bodies only by balls without
// limits, and finds a wall only once a body is in it. So the limbs are moved until each joint is
// shut and within its limits, and no probe is in the terrain or on the far side of it.
#pragma once

#include "sim/ragdoll/terrain.h"

// `before` has the states before the step. The limbs lose the motion that was undone.
void constraints_follow_step(Ragdoll *ragdoll, const Terrain *terrain, const BodyState *before);
// For a pose that no step has led to. `clear` is a point on the right side of the terrain.
// No velocity changes.
void constraints_mend(Ragdoll *ragdoll, const Terrain *terrain, Vec3 clear);

// Turns a limb to within its limits, and puts it on its joint. Its parent does not move.
void constraints_attach(Ragdoll *ragdoll, uint32_t index);

// From the bind space to the world.
static inline Vec3 limb_point(const Ragdoll *ragdoll, uint32_t limb, Vec3 point) {
    const BodyState *state = &ragdoll->states[limb];
    Vec3 arm = vec3_sub(point, ragdoll->limbs.limbs[limb].center);
    return vec3_add(state->center, quat_rotate(state->rotation, arm));
}

// Turns a rotation on by a small angle, in radians about the vector.
Quat quat_advanced(Quat rotation, Vec3 angle);
// The angle from one rotation to another that is near it.
Vec3 quat_difference(Quat from, Quat to);
