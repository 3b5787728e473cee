// A few bytes that tell whether two runs agree at a tick, and if not, in what and for whom.
#pragma once

#include "sim/state/state.h"

// The last three are the scripts', and are left out of a digest that must be cheap.
typedef enum {
    ASPECT_PRESENCE,
    ASPECT_HEALTH,
    ASPECT_GOAL,
    ASPECT_PLACE,
    ASPECT_PROJECTILES,
    ASPECT_STATE,
    ASPECT_DATA,
    ASPECT_MODS,
    ASPECT_COUNT
} Aspect;

// When just one actor differs, the change in `weighted` is its id times the change in `sum`.
typedef struct {
    struct {
        uint32_t sum, weighted;
    } aspects[ASPECT_COUNT];
} Digest;

#define CHEAP_DIGEST_SIZE (ASPECT_STATE * sizeof(Digest) / ASPECT_COUNT)

Digest digest_world(const World *world);
void digest_add(Digest *digest, Aspect aspect, uint32_t id, uint64_t hash);

// The id of the one actor, up to `last_id`, that accounts for the difference, or 0.
uint32_t digest_culprit(const Digest *a, const Digest *b, Aspect aspect, uint32_t last_id);
