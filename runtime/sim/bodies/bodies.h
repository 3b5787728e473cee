// Steps loose props, characters and ragdolls with Bullet. It is given only those that are awake,
// and what they could touch of the level, the fixed actors and the resting props. Each body is made
// from its actor's own state when a step first needs it.
#pragma once

#include "sim/state/state.h"

// Bullet is rebuilt this often, so that a copy of the arena taken then says all there is to say.
enum { REBUILD_TICKS = 400 };

void bodies_step(World *world);

// Takes away an actor's body, if it has one, and wakes whatever lay on it.
void bodies_release(World *world, uint32_t slot);
// For an actor that something else has moved. Its body goes along, and nothing is woken.
void bodies_carried(World *world, uint32_t slot);
void bodies_forget(World *world);

// Both do nothing to an actor that is not a loose prop. The impulse is in newton seconds.
void bodies_strike(World *world, uint32_t slot, Vec3 position, Vec3 impulse);
void bodies_push(World *world, uint32_t slot, Vec3 velocity, Vec3 spin);
