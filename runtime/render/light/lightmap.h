// Bakes a level's lamps, with their shadows, and the shade in its corners. A pixel then costs the
// same under a hundred lamps as under none. Nothing here needs OpenGL.
#pragma once

#include "render/light/irradiance.h"

typedef struct {
    Vec3 position, normal;
    float u, v;
    Vec3 color;
    float lightmap_u, lightmap_v;
    float limits[4]; // the least and the most of those, over its triangle
    // Times the lightmap's texel, and coded alike. A small triangle has only this, and a white
    // texel.
    uint8_t light[4];
} LevelVertex;

// Each three vertices are a triangle. A texel is the square root of a quarter of the lamps' light,
// and then the openness. A slow bake is kept in the user's cache.
Image lightmap_bake(Irradiance *irradiance, LevelVertex *vertices, uint32_t triangles, int threads);
