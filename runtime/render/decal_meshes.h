// Cuts each decal to the triangles that it lies on, once, and then moves it with them. So it stops
// at an edge, follows a bump, and stays on a limb that swings.
#pragma once

#include "render/gl/scenery.h"
#include "render/scene/scene.h"

// As decal.vert reads it.
typedef struct {
    Vec3 position, normal;
    float u, v, style, luck;
    Vec3 color;
    float opacity;
    Vec3 lamps;
} MarkVertex;

// A zeroed one is empty.
typedef struct {
    ARRAY(struct Mark) cut;
    ARRAY(MarkVertex) vertices; // triangles
} Marks;

// The scene must have been gathered, and its copies not yet sorted.
void marks_gather(Marks *marks, const Scene *scene, const Scenery *scenery,
                  const RenderContext *context);
void marks_free(Marks *marks);
