// Takes each actor's intent. traffic.h carries them all out.
#pragma once

#include "sim/state/state.h"

// A negative `speed` or `within` means the default. Repeating a goal keeps its route and status.
void movement_go_to(World *world, uint32_t slot, const Place *goal, float speed, float within);
// Only the direction counts, not its length. Zero stops.
void movement_go(World *world, uint32_t slot, Vec3 direction, float speed);
void movement_stop(World *world, uint32_t slot);
// With NULL, it faces the way that it travels.
void movement_face(World *world, uint32_t slot, const Place *place);
void movement_push(World *world, uint32_t slot, Vec3 velocity);

// Says that the actor's place or size has jumped, so that it is found on the navmesh again.
void movement_displace(World *world, uint32_t slot);
