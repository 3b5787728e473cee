// What a walker can use besides plain ground. Each set has a navmesh of its own.
#pragma once

#include <stdbool.h>

// In metres, on the level itself: from floor to floor, and from edge to edge.
typedef struct {
    float up, across, down;
} LeapLimits;

static inline bool leap_limits_equal(LeapLimits a, LeapLimits b) {
    return a.up == b.up && a.across == b.across && a.down == b.down;
}

static inline bool leap_limits_any(LeapLimits limits) {
    return limits.up > 0 || limits.across > 0 || limits.down > 0;
}

typedef struct {
    bool opens_doors, uses_lifts;
    LeapLimits leaps; // these need not be equal for walkers to share a navmesh
} NavAbilities;

static inline bool abilities_equal(NavAbilities a, NavAbilities b) {
    return a.opens_doors == b.opens_doors && a.uses_lifts == b.uses_lifts &&
           leap_limits_equal(a.leaps, b.leaps);
}

static inline bool abilities_any(NavAbilities abilities) {
    return abilities.opens_doors || abilities.uses_lifts || leap_limits_any(abilities.leaps);
}
