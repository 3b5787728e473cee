// A box that slides without turning, against triangles and other boxes.
#pragma once

#include "collide/shape.h"

typedef struct {
    Shape box;
    Vec3 span;
    float share; // of the span that is free
    Vec3 normal; // of what was hit, facing the box
} Sweep;

typedef enum {
    SWEEP_CLEAR,
    SWEEP_HIT,    // within the free share, which has been lowered
    SWEEP_OVERLAP // from the start; nothing has been changed
} SweepResult;

SweepResult sweep_triangle(Sweep *sweep, const Triangle *triangle);
SweepResult sweep_box(Sweep *sweep, const Shape *box);
