// Vectors, rotations and boxes. Metres and degrees; Y is up; yaw 0 faces +Z and yaw 90 faces +X.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265358979323846

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

typedef struct {
    Vec3 min, max;
} Bounds;

typedef struct {
    Vec3 from, to;
} Segment;

// Counter-clockwise seen from the front.
typedef struct {
    Vec3 a, b, c;
} Triangle;

typedef struct {
    Vec3 position; // on the surface that was hit
    Vec3 normal;   // faces the ray's origin
    float distance;
    uint32_t zone; // on an actor that has hit zones, or 0
} RayHit;

typedef enum { SHAPE_CAPSULE, SHAPE_BOX } ShapeKind;

// sRGB, each part from 0 to 1.
typedef struct {
    float r, g, b, a;
} Color;

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float minf(float a, float b) {
    return a < b ? a : b;
}
static inline float maxf(float a, float b) {
    return a > b ? a : b;
}
static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}
static inline float lerpf(float from, float to, float t) {
    return from + (to - from) * t;
}
// From 0 to 1 as `t` goes from 0 to 1, starting and ending at rest.
static inline float ease(float t) {
    t = clampf(t, 0, 1);
    return t * t * (3 - 2 * t);
}
static inline float radians(float angle) {
    return angle * (float)(PI / 180);
}
static inline float degrees(float angle) {
    return angle * (float)(180 / PI);
}

// The same direction, from -180 to 180.
static inline float angle_wrap(float angle) {
    return angle >= -180 && angle <= 180 ? angle : remainderf(angle, 360);
}

static inline Vec3 vec3_of(float x, float y, float z) {
    Vec3 v = {x, y, z};
    return v;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3_of(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return vec3_of(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec3 vec3_scale(Vec3 v, float s) {
    return vec3_of(v.x * s, v.y * s, v.z * s);
}
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float s) {
    return vec3_add(a, vec3_scale(b, s));
}
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}
static inline Vec3 vec3_flat(Vec3 v) {
    return vec3_of(v.x, 0, v.z);
}
static inline Vec3 vec3_raised(Vec3 v, float height) {
    return vec3_of(v.x, v.y + height, v.z);
}
static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}
static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}
static inline float vec3_flat_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_flat(vec3_sub(a, b)));
}
static inline bool vec3_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool vec3_is_zero(Vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}
static inline float vec3_axis(Vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return vec3_of(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z));
}
static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return vec3_of(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z));
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// Zero stays zero.
static inline Vec3 vec3_normalized(Vec3 v) {
    float length = vec3_length(v);
    return length > 1e-20f ? vec3_scale(v, 1 / length) : vec3_of(0, 0, 0);
}

static inline Vec3 vec3_limited(Vec3 v, float limit) {
    float length = vec3_length(v);
    return length > limit ? vec3_scale(v, limit / length) : v;
}

// False for NaN too.
static inline bool vec3_within(Vec3 v, float limit) {
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

static inline Vec3 yaw_forward(float yaw) {
    return vec3_of(sinf(radians(yaw)), 0, cosf(radians(yaw)));
}
static inline float vec3_yaw(Vec3 direction) {
    return degrees(atan2f(direction.x, direction.z));
}

static inline Quat quat_from_yaw(float yaw) {
    Quat q = {0, sinf(radians(yaw) / 2), 0, cosf(radians(yaw) / 2)};
    return q;
}

static inline Quat quat_inverse(Quat q) {
    Quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = vec3_of(q.x, q.y, q.z);
    Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

// By the shorter way round. Close enough to a spherical blend for one tick's turn.
static inline Quat quat_blend(Quat a, Quat b, float t) {
    float s = 1 - t;
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0) t = -t;
    Quat q = {a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t};
    float scale = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    Quat unit = {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
    return unit;
}

static inline Bounds bounds_of(Vec3 min, Vec3 max) {
    Bounds bounds = {min, max};
    return bounds;
}

static inline Bounds bounds_empty(void) {
    return bounds_of(vec3_of(INFINITY, INFINITY, INFINITY),
                     vec3_of(-INFINITY, -INFINITY, -INFINITY));
}

static inline Bounds bounds_around(Vec3 center, Vec3 half) {
    return bounds_of(vec3_sub(center, half), vec3_add(center, half));
}
static inline Bounds bounds_with(Bounds b, Vec3 point) {
    return bounds_of(vec3_min(b.min, point), vec3_max(b.max, point));
}
static inline Bounds bounds_union(Bounds a, Bounds b) {
    return bounds_of(vec3_min(a.min, b.min), vec3_max(a.max, b.max));
}
static inline Vec3 bounds_center(Bounds b) {
    return vec3_lerp(b.min, b.max, 0.5f);
}

static inline Bounds bounds_grown(Bounds b, float margin) {
    Vec3 by = vec3_of(margin, margin, margin);
    return bounds_of(vec3_sub(b.min, by), vec3_add(b.max, by));
}

static inline bool bounds_overlap(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline Bounds triangle_bounds(const Triangle *t) {
    return bounds_with(bounds_with(bounds_of(t->a, t->a), t->b), t->c);
}

// Twice the triangle's area long.
static inline Vec3 triangle_normal(const Triangle *t) {
    return vec3_cross(vec3_sub(t->b, t->a), vec3_sub(t->c, t->a));
}
