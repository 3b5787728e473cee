// Turns a level's geometry into a tiled navmesh for walkers of one size.
#pragma once

#include "nav/recast/detour.h"

#include <stdatomic.h>

typedef struct {
    float radius, height;
} NavSize;

// The tallest step in metres, and the steepest slope in degrees.
typedef struct {
    float climb, slope;
} NavLimits;

// How far a navmesh may lie above or below its floor. On a slope that does not shrink with `climb`.
static inline float limits_slack(NavLimits limits) {
    return maxf(limits.climb, 0.6f);
}

// The smallest of a fixed ladder of sizes that holds `size`, so that similar walkers share a mesh.
NavSize bake_size_class(NavSize size);
// The ladder has this many. Above it, each whole metre is a class.
enum { SIZE_CLASSES = 90 };
NavSize bake_nth_class(uint32_t index);

// The tiles, kept so that a door needs only those under it baked again. They depend on nothing but
// the geometry, the size, the limits and the doors' outlines: not on threads, nor on what came
// before.
typedef struct Bake Bake;

// Fails, quickly, if baking would take minutes or gigabytes. If it succeeds, `problem` is empty or
// a warning.
bool bake_check(const Geometry *geometry, NavSize size, NavLimits limits, Error *problem);

uint32_t bake_tile_count(const Geometry *geometry, NavSize size, NavLimits limits);

// Slow bakes are kept in the user's cache.
Bake *bake_create(const Geometry *geometry, NavSize size, NavLimits limits, int threads);
// The same in steps. A plan has no tiles. `bake_ahead` adds some, on any one thread, until `stop`
// is set, and gives whether there are all. `bake_finish` adds the rest.
Bake *bake_plan(const Geometry *geometry, NavSize size, NavLimits limits, int threads);
bool bake_is_cached(const Bake *bake, const Geometry *geometry);
bool bake_ahead(Bake *bake, const Geometry *geometry, const atomic_bool *stop);
void bake_finish(Bake *bake, const Geometry *geometry);
void bake_free(Bake *bake);

// If the level is too intricate for Recast or Detour, it says so on standard error and leaves parts
// out.
Detour *bake_assemble(const Bake *bake, const Geometry *geometry);
// The same, as the tiles were before any door was cut into them.
Detour *bake_assemble_plain(const Bake *bake, const Geometry *geometry);

// What the tiles are kept under in the user's cache, or 0 if they are too few to be kept.
uint64_t bake_cache_key(const Bake *bake, const Geometry *geometry);

// Gives each door polygons of its own, by baking the tiles whose doors have changed.
void bake_cut_doors(Bake *bake, const Geometry *geometry, DoorList doors);
// It changes whenever the tiles do.
uint64_t bake_revision(const Bake *bake);

// Opens or shuts the doors' polygons, within a region of what was assembled from the present
// tiles. Replaces `changed`, a heap array, with the polygons that were opened or shut.
void bake_shut_doors(Bake *bake, DoorList doors, Bounds region, Detour *detour,
                     IndexArray *changed);
