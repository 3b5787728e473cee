// Transforms that may scale and shear.
#pragma once

#include "math/maths.h"

// Where the three axes and the origin go.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

// Scaled, then turned, then moved.
typedef struct {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
} Transform;

static inline Vec3 affine_direction(const Affine *m, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline Vec3 affine_point(const Affine *m, Vec3 v) {
    return vec3_add(affine_direction(m, v), m->origin);
}

// `inner` first, and then `outer`.
static inline Affine affine_after(const Affine *outer, const Affine *inner) {
    Affine both = {affine_direction(outer, inner->x), affine_direction(outer, inner->y),
                   affine_direction(outer, inner->z), affine_point(outer, inner->origin)};
    return both;
}

static inline Affine affine_from(Transform t) {
    Affine m = {quat_rotate(t.rotation, vec3_of(t.scale.x, 0, 0)),
                quat_rotate(t.rotation, vec3_of(0, t.scale.y, 0)),
                quat_rotate(t.rotation, vec3_of(0, 0, t.scale.z)), t.translation};
    return m;
}
