// A level as it is drawn: its triangles in chunks that are culled and sorted, with its light baked.
#pragma once

#include "render/gl/materials.h"
#include "render/gl/vertex_extras.h"
#include "render/light/relight.h"

// Triangles of one part that lie together.
typedef struct {
    Bounds bounds;
    uint32_t first, count; // in `Scenery.triangles`
    uint32_t part;
    bool large;        // its triangles are
    float distance;    // from the eye
    unsigned features; // by which it is lit
} Chunk;

// A zeroed one is empty.
typedef struct {
    const Model *model;
    uint32_t serial;
    Bounds bounds;
    bool bare;            // it is only boxes and ramps
    IndexArray triangles; // where each starts in the model's indices
    ARRAY(Chunk) chunks;
    Irradiance irradiance;
    Stream vertices;
    Extras extras;
    Lightmap baked;
    Relight relight;
    bool relit; // it has been drawn before
    GLuint lightmap, corner_lights;
    bool shrunk; // the lightmap was too large for the driver
    Textures textures;
    ARRAY(Chunk) seen;
    uint32_t drawn; // of those
    ARRAY(GLint) firsts, counts;
} Scenery;

// Starts afresh if this is another level than before, and returns whether it was.
bool scenery_follow(Scenery *scenery, const Level *level);
void scenery_free(Scenery *scenery);

// Bakes a level's light for the cache's sake alone. It needs no OpenGL.
void scenery_bake(const Level *level);

// Brings actors' lights and doors' shadows up to date. The first time, it takes as long as it
// needs.
void scenery_relight(Scenery *scenery, RelightView view);

// On the lowest preset, small triangles are lit at their corners unless a pool of light reaches
// them, and a chunk looks for flashes only if one reaches it.
void scenery_light(Scenery *scenery, const Light *lights, uint32_t count, Quality quality);

// Lists the chunks of that stage that are in view.
void scenery_find(Scenery *scenery, Stage stage, const Frustum *frustum, Vec3 eye);
// Draws on through that list, up to three calls for each material, and stops before the first that
// is nearer than `beyond`. `to_sun` is only for shadows.
void scenery_draw(Scenery *scenery, Gpu *gpu, float beyond, const Matrix *to_sun);
