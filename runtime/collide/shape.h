// The shapes that actors have, and rays against single shapes and triangles.
#pragma once

#include "math/maths.h"

// A segment, or with a radius a sphere swept along it.
typedef struct {
    Vec3 from, to;
    float radius;
} Ray;

// Whether it hits anything.
typedef bool RayTest(const void *context, Ray ray);

// A capsule lies along its own Y. Its radius is `half.x`, and `half.y` includes the cap.
typedef struct {
    ShapeKind kind;
    Vec3 center;
    Vec3 half;
    Quat rotation;
} Shape;

// A ray made ready for many tests. A test that hits nearer than `reach` lowers it and sets
// `normal`.
typedef struct {
    Vec3 origin, direction;
    float radius;
    float reach;
    Vec3 normal;
    Vec3 span; // from end to end, as it began
} Cast;

static inline Cast cast_begin(Ray ray) {
    Vec3 span = vec3_sub(ray.to, ray.from);
    return (Cast){ray.from, vec3_normalized(span), ray.radius, vec3_length(span), {0, 0, 0}, span};
}

RayHit cast_hit(const Cast *cast);

// Triangles have two sides.
bool cast_triangle(Cast *cast, const Triangle *triangle);
// Ends a line on a triangle that it is known to meet.
void cast_stop_at(Cast *cast, const Triangle *triangle, float distance);
// A ray that starts inside hits at distance 0.
bool cast_shape(Cast *cast, const Shape *shape);

// How far the shape reaches from its centre along each of the world's axes.
Vec3 shape_extent(const Shape *shape);

// The point itself, if it is inside.
Vec3 shape_nearest(const Shape *shape, Vec3 point);

// Whether two shapes are within `margin` of each other. A capsule counts as an upright cylinder
// here, so that a pickup on the floor touches the feet of whoever stands on it.
bool shapes_touch(const Shape *a, const Shape *b, float margin);
