// A line against a triangle, after Woop, Benthin and Wald. Each corner is sheared into a space
// where the line is an axis. Neighbours get the same numbers for the corners that they share, and
// the signs taken from those are exact, so no line slips through an edge or a corner.
#pragma once

#include "math/maths.h"

// The compiler makes it one register, where the processor has such.
typedef float Float4 __attribute__((vector_size(16)));

static inline Float4 float4_of(Vec3 v) {
    return (Float4){v.x, v.y, v.z, v.z};
}

typedef struct {
    Vec3 origin, span;
    Float4 inverse; // of the span
    float length;
    int across, up, along; // the world's axes; the line goes fastest on `along`
    float origin_across, origin_up, origin_along;
    float shear_across, shear_up, stretch;
} Line;

static inline Line line_of(Vec3 origin, Vec3 span) {
    static const int AXES[] = {0, 1, 2, 0, 1};
    float x = fabsf(span.x), y = fabsf(span.y), z = fabsf(span.z), length = vec3_length(span);
    int by_z = z > maxf(x, y), along = 2 * by_z + (!by_z & (y > x));
    int across = AXES[along + 1], up = AXES[along + 2];
    Float4 from = float4_of(origin), by = float4_of(span), inverse = 1 / by;
    return (Line){.origin = origin,
                  .span = span,
                  .inverse = inverse,
                  .length = length,
                  .across = across,
                  .up = up,
                  .along = along,
                  .origin_across = from[across],
                  .origin_up = from[up],
                  .origin_along = from[along],
                  .shear_across = by[across] * inverse[along],
                  .shear_up = by[up] * inverse[along],
                  .stretch = length * inverse[along]};
}

// Gives x and y across the line, and z as a distance along it.
static inline Vec3 line_shear(const Line *line, Vec3 point) {
    const float p[] = {point.x, point.y, point.z};
    float along = p[line->along] - line->origin_along;
    return vec3_of(p[line->across] - line->origin_across - line->shear_across * along,
                   p[line->up] - line->origin_up - line->shear_up * along, along * line->stretch);
}

// A double holds the product of two floats exactly.
static inline double line_side(Vec3 from, Vec3 to) {
    return (double)from.x * to.y - (double)from.y * to.x;
}

// How far along it the line meets the triangle, from either side. Negative if it does not.
static inline float line_meets(const Line *line, const Triangle *triangle) {
    Vec3 a = line_shear(line, triangle->a), b = line_shear(line, triangle->b),
         c = line_shear(line, triangle->c);
    double u = line_side(b, c), v = line_side(c, a), w = line_side(a, b);
    if (((u < 0) | (v < 0) | (w < 0)) == ((u > 0) | (v > 0) | (w > 0))) return -1;
    float between = (float)((u * a.z + v * b.z + w * c.z) / (u + v + w));
    // The plane gives exactly 0 for a line that starts on a floor, but nonsense for one that
    // grazes.
    Vec3 normal = triangle_normal(triangle);
    float to_plane = vec3_dot(normal, vec3_sub(triangle->a, line->origin)) * line->length /
                     vec3_dot(normal, line->span);
    return fabsf(to_plane - between) < 5e-4f ? to_plane + 0.0f : between;
}
