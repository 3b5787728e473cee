// Who hears a noise, how loudly, and from where. What it keeps outside the arena changes no result.
#pragma once

#include "sim/state/state.h"

// How a noise gets to one actor that is within its radius and its own `hearing_range`.
typedef struct {
    uint32_t slot;
    enum { WAY_NONE, WAY_STRAIGHT, WAY_ROUND, WAY_THROUGH_WALL } way;
    float loudness; // from 1 at the source to 0 at the limit
    float share;    // of the radius, that doors and walls have left
    Vec3 from;
    uint32_t bend; // the last on a way round
} Hearing;

typedef ARRAY(Hearing) HearingArray;

// Queues `heard` for each who hears it, and remembers it for the overlay. Its source does not.
void noise_make(World *world, Noise noise);

// In spawn order, with those who do not hear it. It changes nothing in the world. The array lasts
// until the next noise.
const HearingArray *noise_hearings(const World *world, const Noise *noise);
// Replaces `path`, a heap array, with the corners between the last noise and one who heard it.
void noise_path(const World *world, const Hearing *hearing, PointArray *path);

void noise_free(struct Acoustics *acoustics);
