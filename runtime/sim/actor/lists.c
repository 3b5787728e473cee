#include "sim/actor/lists.h"

#include "sim/actor/actor.h"

static bool needs_body(const Traits *traits) {
    return traits->movement == MOVEMENT_BODY || traits->movement == MOVEMENT_CHARACTER;
}

static void rebuild(World *world, ActorLists *lists) {
    TeamSet wanted = {0};
    lists->noticed.count = lists->bodies.count = lists->animated.count = 0;
    lists->feeling.count = lists->platforms.count = lists->parents.count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        const Actor *actor = actor_at(world, slot);
        for (size_t k = 0; k < COUNT_OF(wanted.bits); k++)
            wanted.bits[k] |= actor->traits.senses.bits[k];
        if (needs_body(&actor->traits)) array_push(world->arena, &lists->bodies, slot);
        if (actor->traits.platform) array_push(world->arena, &lists->platforms, slot);
        if (actor->is_parent) array_push(world->arena, &lists->parents, slot);
        if (actor->animator) array_push(world->arena, &lists->animated, slot);
        if (actor->alive && actor->traits.feels_touch)
            array_push(world->arena, &lists->feeling, slot);
    }
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (actor->alive && team_has(&wanted, actor->traits.team))
            array_push(world->arena, &lists->noticed, world->order.items[i]);
    }
}

const ActorLists *actor_lists_of(World *world) {
    if (world->lists.stale) rebuild(world, &world->lists);
    world->lists.stale = false;
    return &world->lists;
}
