// Finds a way through the air for a ball.
#pragma once

#include "sim/level.h"

// A little less than the shape's, so that a flyer at rest on something is not touching it.
static inline float flight_radius(const Shape *shape) {
    return 0.98f * minf(shape->half.x, shape->half.y);
}

// Whether the ball gets from one centre to the other, or is stopped only by what the goal rests on.
bool flight_clear(const Level *level, Ray ray);

// Replaces `path`, a heap array, with the points after `ray.from`. The search is bounded; if it
// fails, the path leads to the nearest point that it found.
bool flight_plan(Level *level, Ray ray, PointArray *path);
