// Moves a walker that has left its navmesh: it is aboard a platform, has been pushed or is falling,
// or is on its way back. It feels for the floor and the walls. All of this takes one thread.
#pragma once

#include "sim/query/ground.h"

// For a walker that has just been put somewhere, and located. Gives whether it starts off the mesh:
// over a deck, or with a fall before it.
bool off_mesh_begin(World *world, uint32_t slot);

// Takes a level step, falls, and rejoins the navmesh where it can. Queues `landed` and `fell_out`.
void off_mesh_step(World *world, uint32_t slot, Vec3 step);

// Whether there is floor within a step of these feet, or on both sides of a crack.
bool off_mesh_footing(const World *world, uint32_t slot, Vec3 feet, Ground *ground);
// Whether it can walk there in a straight line, with floor all the way and no wall.
bool off_mesh_can_walk(const World *world, uint32_t slot, Vec3 to);
// The point of its navmesh that is right under it, and no more than a step down.
bool off_mesh_over_mesh(const World *world, uint32_t slot, NavPoint *point);
