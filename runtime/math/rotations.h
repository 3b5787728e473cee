// Making and joining rotations.
#pragma once

#include "math/affine.h"

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})

// `inner` first, and then `outer`.
static inline Quat quat_after(Quat outer, Quat inner) {
    Quat a = outer, b = inner;
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// The axis has length 1.
static inline Quat quat_about(Vec3 axis, float angle) {
    Vec3 v = vec3_scale(axis, sinf(radians(angle) / 2));
    return (Quat){v.x, v.y, v.z, cosf(radians(angle) / 2)};
}

// Turns +Z to `yaw` and `pitch`, rolled clockwise as seen from behind.
static inline Quat rotation_towards(float yaw, float pitch, float roll) {
    return quat_after(quat_after(quat_from_yaw(yaw), quat_about(vec3_of(-1, 0, 0), pitch)),
                      quat_about(vec3_of(0, 0, 1), roll));
}

// The least rotation that takes one direction to another. They may have any length, and if either
// has none it is no rotation.
static inline Quat quat_between(Vec3 from, Vec3 to) {
    from = vec3_normalized(from);
    to = vec3_normalized(to);
    if (vec3_is_zero(from) || vec3_is_zero(to)) return QUAT_IDENTITY;
    Vec3 halfway = vec3_add(from, to);
    if (vec3_dot(halfway, halfway) < 1e-8f)
        halfway = vec3_cross(from, fabsf(from.y) < 0.9f ? vec3_of(0, 1, 0) : vec3_of(1, 0, 0));
    halfway = vec3_normalized(halfway);
    Vec3 axis = vec3_cross(from, halfway);
    return (Quat){axis.x, axis.y, axis.z, vec3_dot(from, halfway)};
}

// The cosine of half the angle between them.
static inline float quat_likeness(Quat a, Quat b) {
    return fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
}

// From 0 to 180, between two directions of any length.
static inline float vec3_angle(Vec3 a, Vec3 b) {
    return degrees(atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)));
}

static inline Affine affine_turning(Quat rotation, Vec3 pivot) {
    return affine_from(
        (Transform){vec3_sub(pivot, quat_rotate(rotation, pivot)), rotation, {1, 1, 1}});
}

// Its axes turned, at a new origin.
static inline Affine affine_turned(const Affine *m, Quat turn, Vec3 origin) {
    return (Affine){quat_rotate(turn, m->x), quat_rotate(turn, m->y), quat_rotate(turn, m->z),
                    origin};
}

// Two-bone IK: the middle joint of a limb whose tip is `distance` from `root` along `axis`, and
// which bends towards `out`. Those have length 1, and are square to each other.
static inline Vec3 two_bone_joint(Vec3 root, Vec3 axis, Vec3 out, float upper, float lower,
                                  float distance) {
    float along = (upper * upper - lower * lower + distance * distance) / (2 * distance);
    return vec3_add_scaled(vec3_add_scaled(root, axis, along), out,
                           sqrtf(maxf(upper * upper - along * along, 0)));
}
