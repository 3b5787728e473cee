// Bakes a level's lamps, with their shadows, and the shade in its corners. A pixel then costs the
// same under a hundred lamps as under none. Nothing here needs OpenGL.
#pragma once

#include "render/light/chart.h"
#include "render/light/irradiance.h"

typedef struct {
    Vec3 position, normal;
    float u, v;
    Vec3 color;
    float lightmap_u, lightmap_v;
    float limits[4]; // the least and the most of those, over its triangle
    // While baking. It multiplies the lightmap's texel, and a small triangle has only this, and a
    // white texel.
    uint8_t light[4];
} LevelVertex;

enum { LIGHTMAP_WIDTH = 1024 };
#define BRIGHTEST_TEXEL 4.0f

// A cell is the lamps' light, coded, and then the openness, which is even if the cell is buried.
typedef struct {
    uint8_t (*cells)[4]; // the image's texels, and then each vertex's `light`
    uint32_t texels;
    Chart *charts; // by triangle
    uint32_t triangles;
} Lightmap;

// Each three vertices are a triangle, and are given their places in the image. A slow bake is kept
// in the user's cache.
Lightmap lightmap_bake(Irradiance *irradiance, LevelVertex *vertices, uint32_t triangles,
                       int threads);
void lightmap_free(Lightmap *lightmap);

static inline uint32_t lightmap_cell_count(const Lightmap *lightmap) {
    return lightmap->texels + 3 * lightmap->triangles;
}

static inline uint8_t lightmap_encode(float light) {
    return (uint8_t)(255 * sqrtf(clampf(light / BRIGHTEST_TEXEL, 0, 1)) + 0.5f);
}

// Whether its own spot is inside something, so that its light was taken from nearby.
static inline bool lightmap_is_buried(const Lightmap *lightmap, uint32_t cell) {
    return !(lightmap->cells[cell][3] & 1);
}
