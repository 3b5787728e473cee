// A level's fixed shape, as it is put together from boxes, ramps and models.
#pragma once

#include "content/model.h"

// A box or ramp, known to be solid inside. Its top runs straight from `from` to `to`.
typedef struct {
    Vec3 from, to;
    float half_width;
    float bottom;
} Solid;

typedef struct {
    const Triangle *items;
    uint32_t count;
} TriangleList;

enum { MOST_COSTS = 30, LINK_KIND_SIZE = 32 };
// Further than this, seen from above, a link's ends might not be in neighbouring tiles of a
// navmesh.
#define LONGEST_LINK 9.0f

// Ground that walkers avoid: each metre counts as `costs[cost]` metres.
typedef struct {
    Bounds bounds;
    uint32_t cost;
} CostlyArea;

// A jump between two places that the ground does not join.
typedef struct {
    Vec3 from, to;
    uint32_t both_ways;
    char kind[LINK_KIND_SIZE];
} Link;

// A zeroed geometry is empty.
typedef struct {
    Model model;
    ARRAY(Solid) solids;
    ARRAY(CostlyArea) areas;
    ARRAY(Link) links;
    float costs[MOST_COSTS];
    uint32_t cost_count;
    ARRAY(Triangle) triangles; // filled by `geometry_finish`
    Bounds bounds;             // likewise
    uint64_t hash;             // likewise; of the shape, not the colours
} Geometry;

void geometry_add_box(Geometry *geometry, Bounds box, Color color);

// `from` and `to` are the ends of the top face, and must differ in X or Z. The ramp is filled in
// down to just below its lower end.
void geometry_add_ramp(Geometry *geometry, Vec3 from, Vec3 to, float width, Color color);

// Fails if there would be more than MOST_COSTS different costs.
bool geometry_add_area(Geometry *geometry, Bounds bounds, float cost);

void geometry_finish(Geometry *geometry);
void geometry_free(Geometry *geometry);

static inline TriangleList geometry_triangles(const Geometry *geometry) {
    TriangleList list = {geometry->triangles.items, geometry->triangles.count};
    return list;
}
