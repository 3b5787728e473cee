// A pool of light: what one lamp changes in a lightmap, texel by texel.
#pragma once

#include "render/light/lightmap.h"
#include "sim/light/shutters.h"

typedef struct {
    uint32_t cell; // of the lightmap
    float amount;  // of the lamp's colour; negative where a shutter takes away what was baked
} Share;

typedef ARRAY(Share) ShareArray;

// The level, as pools are cast on it. Its pointers must outlive it.
typedef struct {
    const Model *model;
    const uint32_t *triangles; // where each starts in the model's indices; neighbours lie together
    const Bvh *solid;
    const Lightmap *lightmap;
    ARRAY(Bounds) runs;  // round each run of triangles; empty until the first pool
    ARRAY(float) window; // scratch
} PoolGround;

void pool_ground_free(PoolGround *ground);

typedef struct {
    Bounds bounds; // round all that it changes
    uint32_t work; // in texels
} PoolReport;

// Replaces `shares` with a carried lamp's light, or with the shutters' shadows in a baked one's.
PoolReport pool_cast(PoolGround *ground, const Lamp *lamp, const ShutterArray *shutters,
                     ShareArray *shares);
