// Keeps a child in its place on its parent. A child is *held*, and in nobody's way, unless it and
// all above it are fixed actors.
#pragma once

#include "sim/state/state.h"

enum { LONGEST_CHAIN = 32 };

typedef enum { PARENT_FINE, PARENT_CYCLE, PARENT_TOO_DEEP } ParentCheck;

ParentCheck parents_check(const World *world, uint32_t slot, uint32_t parent);
// For a pair that has passed that. With a socket the child goes there; with NULL it stays as it is.
void parents_attach(World *world, uint32_t slot, uint32_t parent, const char *socket);
// For loading a save: the same, but it is not moved, and its seat is left to the caller.
void parents_link(World *world, uint32_t slot, uint32_t parent, const char *socket);
// Does nothing if it has no parent.
void parents_detach(World *world, uint32_t slot);
// For an actor that is being removed.
void parents_release(World *world, uint32_t slot);

// For an actor that has been moved or turned by itself: that is now its place on its parent.
void parents_reseat(World *world, uint32_t slot);
// The same after a teleport. Its children go with it at once.
void parents_jumped(World *world, uint32_t slot);

// Where its parent would have it now.
void parents_seat(const World *world, uint32_t slot, Vec3 *position, float *yaw);
// Puts every child there, once all else has moved.
void parents_step(World *world);
