#include "sim/state/rosters.h"

#include "sim/state/actor.h"

static bool needs_body(const Traits *traits) {
    return traits->movement == MOVEMENT_BODY || traits->movement == MOVEMENT_CHARACTER;
}

static void draw_up(World *world, Rosters *rosters) {
    TeamSet wanted = {0};
    rosters->noticed.count = rosters->bodies.count = rosters->animated.count = 0;
    rosters->feeling.count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        const Actor *actor = actor_at(world, slot);
        for (size_t k = 0; k < COUNT_OF(wanted.bits); k++)
            wanted.bits[k] |= actor->traits.senses.bits[k];
        if (needs_body(&actor->traits)) array_push(world->arena, &rosters->bodies, slot);
        if (actor->animator) array_push(world->arena, &rosters->animated, slot);
        if (actor->alive && actor->traits.feels_touch)
            array_push(world->arena, &rosters->feeling, slot);
    }
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (actor->alive && team_has(&wanted, actor->traits.team))
            array_push(world->arena, &rosters->noticed, world->order.items[i]);
    }
}

const Rosters *rosters_of(World *world) {
    if (world->rosters.stale) draw_up(world, &world->rosters);
    world->rosters.stale = false;
    return &world->rosters;
}
