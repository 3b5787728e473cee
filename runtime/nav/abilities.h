// What a walker can use besides plain ground. Each set has a navmesh of its own.
#pragma once

#include <stdbool.h>

typedef struct {
    bool opens_doors, uses_lifts;
} NavAbilities;

static inline bool abilities_equal(NavAbilities a, NavAbilities b) {
    return a.opens_doors == b.opens_doors && a.uses_lifts == b.uses_lifts;
}

static inline bool abilities_any(NavAbilities abilities) {
    return abilities.opens_doors || abilities.uses_lifts;
}
