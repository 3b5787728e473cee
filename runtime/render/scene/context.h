// How one picture looks at the world.
#pragma once

#include "render/frame/frame.h"
#include "render/light/relight.h"
#include "render/scene/batches.h"

typedef struct {
    const World *world;
    const Frame *frame;
    const Viewpoint *viewpoint;
    float blend;
    const Preset *preset;
    Frustum frusta[PASS_COUNT];
    Irradiance *irradiance;
    const Relight *relight;
} RenderContext;
