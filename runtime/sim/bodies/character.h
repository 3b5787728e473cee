// A steered rigid body, such as the player. Its capsule floats a step's height above its feet, held
// there by a ray, so stairs and slopes need no climbing and walls need no friction.
#pragma once

#include "sim/state/state.h"

Shape character_capsule(const World *world, const Actor *actor);

// Sets the velocity that Bullet is to start this tick with, as `drive`.
void character_steer(World *world, uint32_t slot, Vec3 wish);
// Takes what Bullet made of it.
void character_follow(World *world, uint32_t slot, const BodyState *state);
