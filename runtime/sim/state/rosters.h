// Lists of the actors that a pass concerns, so that it need not look at the rest.
#pragma once

#include "sim/state/state.h"

// They are drawn up again if `stale` has been set, which only a tick may cause to happen.
const Rosters *rosters_of(World *world);

static inline bool team_has(const TeamSet *set, uint32_t team) {
    return set->bits[team / 64] >> (team % 64) & 1;
}
