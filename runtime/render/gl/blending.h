// Draws all that is seen through, from far to near: the level's chunks, models and sprites.
#pragma once

#include "render/gl/meshes.h"
#include "render/gl/scenery.h"

// Copies of one model that are drawn together.
typedef struct {
    uint32_t first, count; // among the scene's blended
    float distance;        // of the nearest
} BlendedRun;

// A zeroed one is ready.
typedef struct {
    ARRAY(BlendedRun) runs;
    InstanceArray copies;
    Stream sprites;
    uint32_t sprites_drawn;
} Blending;

// Blending must be on, and the writing of depth off. It reorders the scene's blended copies.
void blending_draw(Blending *blending, Gpu *gpu, Scene *scene, MeshCache *meshes, Scenery *scenery,
                   const RenderContext *context);
void blending_free(Blending *blending);
