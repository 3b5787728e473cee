// What the C and the C++ sides of a navmesh share.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "content/geometry.h"

typedef uint32_t PolyRef; // 0 is no polygon

typedef struct {
    PolyRef poly;
    Vec3 position;
} NavPoint;

enum { POLY_CORNERS = 6 };

typedef struct {
    float radius, height, climb, slope;
    float seam; // how far above or below the ground an edge along a tile's border may be
    float cell, cell_height;
    int tile_cells, border_cells;
    Bounds bounds;
} BakeSettings;

// An upright box, standing on `base`.
typedef struct {
    Vec3 base, forward;
    float half_x, half_z, height;
} Footprint;

typedef enum {
    DOOR_PLAIN,    // an actor that stands still
    DOOR_LOCKED,   // a doorway that no walker can open
    DOOR_OPENABLE, // those who open doors plan through it while it is shut
    DOOR_SHAFT     // the place of a lift's deck at one stop
} DoorKind;

typedef struct {
    Footprint footprint;
    bool shut;
    DoorKind kind;
    uint32_t lift; // of a shaft: walkers can ride between those with one number, unless it is 0
} Door;

typedef struct {
    const Door *items;
    uint32_t count;
} DoorList;

static inline bool footprint_equal(const Footprint *a, const Footprint *b) {
    return vec3_equal(a->base, b->base) && vec3_equal(a->forward, b->forward) &&
           a->half_x == b->half_x && a->half_z == b->half_z && a->height == b->height;
}

// Whether a point is within `margin` of each of its sides, seen from above.
static inline bool footprint_covers(const Footprint *f, Vec3 point, float margin) {
    Vec3 offset = vec3_flat(vec3_sub(point, f->base));
    return fabsf(vec3_dot(offset, f->forward)) < f->half_z + margin &&
           fabsf(offset.x * f->forward.z - offset.z * f->forward.x) < f->half_x + margin;
}

// Holds every place where a walker's feet would put it against the box.
static inline Bounds footprint_reach(const Footprint *f, float radius, float height) {
    float wide = 1.5f * (maxf(f->half_x, f->half_z) + radius);
    return bounds_of(vec3_sub(f->base, vec3_of(wide, height - 0.1f, wide)),
                     vec3_add(f->base, vec3_of(wide, f->height + 0.1f, wide)));
}

#ifdef __cplusplus
}
#endif
