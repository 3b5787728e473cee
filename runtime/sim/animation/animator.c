#include "sim/animation/animator.h"

#include "sim/actor/actor.h"

Animator *animator_for(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    world->lists.stale |= !actor->animator;
    if (!actor->animator) actor->animator = arena_alloc(world->arena, sizeof *actor->animator);
    return actor->animator;
}
