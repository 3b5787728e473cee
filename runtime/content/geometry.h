// A level's fixed shape, as it is put together from boxes, ramps and models.
#pragma once

#include "content/model/model.h"

// A box or ramp, known to be solid inside. Its top runs straight from `from` to `to`.
typedef struct {
    Vec3 from, to;
    float half_width;
    float bottom;
} Solid;

// Holds it, seen from above.
static inline Bounds solid_outline(const Solid *solid) {
    Vec3 along = vec3_normalized(vec3_flat(vec3_sub(solid->to, solid->from)));
    Vec3 aside = vec3_scale(vec3_of(fabsf(along.z), 0, fabsf(along.x)), solid->half_width);
    return bounds_union(bounds_around(solid->from, aside), bounds_around(solid->to, aside));
}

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

// How a box, a ramp or a mesh looks, and whether it is in the way. `color` tints a mesh.
typedef struct {
    Color color;
    Vec3 glow; // linear
    bool intangible, invisible;
} Finish;

// Where a mesh goes: scaled, then turned, then moved.
typedef struct {
    Vec3 position;
    float yaw;
    Vec3 scale; // above zero
} Site;

// A file that has been read for a level, however often it is placed. Its images are the level's.
typedef struct {
    char *path;
    Model model;
} Source;

// A zeroed geometry is empty.
typedef struct {
    Model model;
    ARRAY(Source) sources; // until `geometry_finish`
    ARRAY(Solid) solids;
    ARRAY(CostlyArea) areas;
    ARRAY(Link) links;
    float costs[MOST_COSTS];
    uint32_t cost_count;
    ARRAY(Triangle) triangles; // filled by `geometry_finish`
    uint32_t opaque_count;     // likewise; the triangles after these are clip
    Bounds bounds;             // likewise
    uint64_t hash;             // likewise; of what collides
} Geometry;

void geometry_add_box(Geometry *geometry, Bounds box, Color color);
void geometry_add_finished_box(Geometry *geometry, Bounds box, Finish finish);

// `from` and `to` are the ends of the top face, and must differ in X or Z. The ramp is filled in
// down to just below its lower end.
void geometry_add_ramp(Geometry *geometry, Vec3 from, Vec3 to, float width, Finish finish);

// Takes the model, which `geometry_add_mesh` then uses in place of reading the file.
bool geometry_add_source(Geometry *geometry, const char *path, Model *model, Error *error);
// Gives the file's own model, unplaced, which lasts until the next call; or NULL.
const Model *geometry_add_mesh(Geometry *geometry, const char *path, Site site, Finish finish,
                               Error *error);
Vec3 site_point(Site site, Vec3 point);

bool geometry_add_light(Geometry *geometry, Light light, Error *error);

// Fails if there would be more than MOST_COSTS different costs.
bool geometry_add_area(Geometry *geometry, Bounds bounds, float cost);

void geometry_finish(Geometry *geometry);
void geometry_free(Geometry *geometry);

static inline TriangleList geometry_triangles(const Geometry *geometry) {
    TriangleList list = {geometry->triangles.items, geometry->triangles.count};
    return list;
}
