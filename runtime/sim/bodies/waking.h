// When loose props rest, and what wakes them. A prop at rest is as good as fixed, and costs
// nothing. Bullet's own sleep would need it to hold every prop, and wakes a whole heap for one
// touch.
#pragma once

#include "sim/animation/ragdoll_pose.h"

// Small props tremble, so speed alone cannot say which are still. But none this fast is.
#define BRISK_SPEED 1.5f

// Whether it is a loose prop that other bodies run into.
static inline bool waking_collides(const Actor *actor) {
    return actor->traits.movement == MOVEMENT_BODY && actor->traits.solid &&
           !actor_is_limp(actor) && !actor->held;
}

// All that a shape could touch in one step is within these.
Bounds waking_reach(const Shape *shape);

// Wakes a loose prop, which at the next step wakes those that it touches.
void waking_disturb(World *world, uint32_t slot);
// Adds to `awake` the props that those in it are about to push or drop.
void waking_spread(World *world, IndexArray *awake);
// For a prop that has just been stepped. Puts it to rest if it has been still for long enough.
void waking_count_step(World *world, uint32_t slot);
