// Whether one actor sees one target: its range, its view, the line between them, and the light.
#pragma once

#include "sim/senses/senses.h"

// How far it sees someone who stands in that much light.
float sight_range_in(const Actor *actor, float light);

// It is alive, and senses some team.
static inline bool sight_is_open(const Actor *actor) {
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(actor->traits.senses.bits); i++)
        any |= actor->traits.senses.bits[i];
    return any && actor->alive && actor->traits.sight_range > 0;
}

static inline bool sight_in_range(const Actor *actor, const Target *target) {
    return vec3_distance(target->feet, actor->pose.position) <= actor->traits.sight_range;
}

// What does not change from one target to the next.
typedef struct {
    const World *world;
    const Actor *actor;
    uint32_t slot;
    Vec3 eye;
    float least_cosine, most_sine; // of the angles across and up
} Looker;

// It needs only its `world` at first.
void looker_become(Looker *looker, uint32_t slot);

static inline Looker looker_of(const World *world, uint32_t slot) {
    Looker looker = {.world = world};
    looker_become(&looker, slot);
    return looker;
}

bool sight_in_view(const Looker *looker, const Target *target);
// `hint` remembers what was in the way last time.
bool sight_is_blocked(const Looker *looker, const Target *target, uint32_t *hint);

// Whether the target is so far away that the light on it matters.
bool sight_needs_light(const Actor *actor, const Target *target);
// The target keeps its light for the next who asks, so this is for one thread only.
bool sight_is_too_dark(const World *world, const Actor *actor, Target *target);
