// Sight and touch. They queue events, and decide nothing. Hearing is in sim/noise/.
#pragma once

#include "sim/state/state.h"

typedef enum {
    SIGHT_CLEAR,
    SIGHT_TOO_FAR,
    SIGHT_OUTSIDE_VIEW,
    SIGHT_BLOCKED,
    SIGHT_TOO_DARK
} Sight;

// Range goes from feet to feet, the cone from the eye; the line runs from eye to eye, or to the
// point.
Sight senses_can_see(const World *world, uint32_t slot, Place place);

void senses_touch(World *world);
