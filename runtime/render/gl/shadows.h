// The sun's shadow map, in cascades. The level is drawn into a cascade only when that moves; each
// picture copies it, and adds the actors.
#pragma once

#include "render/gl/meshes.h"
#include "render/gl/scenery.h"

typedef struct {
    Matrix to_clip;
    Vec3 middle;
    float texel;     // metres
    bool stale;      // the level must be drawn into it
    bool has_actors; // from the last picture
} Cascade;

// A zeroed one is ready.
typedef struct {
    const Preset *preset;
    GLuint targets[2], maps[2]; // the level's alone, and all together
    Cascade cascades[MOST_CASCADES];
} Shadows;

// Makes the maps for a preset, and lowers its size if the driver refuses them. It comes first.
void shadows_fit(Shadows *shadows, Preset *preset);
// `afresh` is for when the level, or how it is drawn, has changed.
void shadows_aim(Shadows *shadows, const Viewpoint *viewpoint, Vec3 sun, Bounds level, bool afresh);
void shadows_draw(Shadows *shadows, Gpu *gpu, Scenery *scenery, MeshCache *meshes, Scene *scene);
