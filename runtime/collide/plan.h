// Upright boxes, circles and triangles, seen from above.
#pragma once

#include "math/maths.h"

// A rectangle with rounded corners. A circle's rectangle is a point.
typedef struct {
    Vec3 center, forward;
    float half_x, half_z, radius;
} Plan;

// The shortest level move that parts one shape from another.
typedef struct {
    Vec3 away;
    float depth; // negative if they are apart
} Parting;

// For `other`. Between two rectangles, a negative depth is only a bound on their distance.
Parting plan_parting(const Plan *fixed, const Plan *other);
// The nearest point that is at least `inset` inside its rectangle, at the same height.
Vec3 plan_clamp(const Plan *plan, Vec3 point, float inset);

// The nearest point to `point` of the part of a triangle that lies between two heights. Fails if no
// part does.
bool plan_nearest_in_slab(const Triangle *triangle, float bottom, float top, Vec3 point,
                          Vec3 *nearest);
