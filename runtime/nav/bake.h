// Turns a level's geometry into a tiled navmesh for walkers of one size.
#pragma once

#include "nav/detour.h"

typedef struct {
    float radius, height;
} NavSize;

// The tallest step in metres, and the steepest slope in degrees.
typedef struct {
    float climb, slope;
} NavLimits;

// The smallest of a fixed ladder of sizes that holds `size`, so that similar walkers share a mesh.
NavSize bake_size_class(NavSize size);

// The result is the same for any number of threads. Slow bakes are kept in the user's cache.
Detour *bake_navmesh(const Geometry *geometry, NavSize size, NavLimits limits, int threads,
                     Error *error);
