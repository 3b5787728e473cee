// Moves the ragdolls that have not settled. Their part of a tick goes on either side of Bullet's
// step, which bodies.h takes.
#pragma once

#include "sim/state/state.h"

// Past this many, the oldest stops.
enum { MOST_LIVE_RAGDOLLS = 24 };

// Gives whether Bullet has any limb to move, and adds the actors that they could touch to
// `obstacles`. Unless it is `admitting`, those that it lacks fall without it in this tick.
bool ragdolls_prepare(World *world, bool admitting, IndexArray *obstacles);
void ragdolls_follow(World *world);

// For when Bullet has been reset.
void ragdolls_forget(World *world);
// How many bodies Bullet needs for them.
uint32_t ragdolls_body_count(const World *world);
// Wakes one whose support may have gone, unless another would have to stop for it.
void ragdolls_disturb(World *world, uint32_t slot);
