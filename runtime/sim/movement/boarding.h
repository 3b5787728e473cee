// Steers a walker onto a platform, about its deck, and off it again. All of this takes one thread.
#pragma once

#include "sim/state/state.h"

// Takes off their navmesh the walkers who stand on a deck, or are about to step onto it.
void boarding_gather(World *world, uint32_t deck);

// As `goals_wish`, for a walker that is off its navmesh, or a character that is guided.
Vec3 boarding_wish(World *world, uint32_t slot);

// Has a walker or a character go straight to a point and wait there, whatever its intent, until
// this is called with NULL. A point on a deck moves with it.
void boarding_guide(World *world, uint32_t slot, const Vec3 *point);
