// Inverting, checking and taking apart transforms.
#pragma once

#include "math/affine.h"

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Axis by axis.
static inline Vec3 vec3_times(Vec3 a, Vec3 b) {
    return vec3_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

// Each part from 0 to 1, and NaN as 0.
static inline Vec3 vec3_saturated(Vec3 v) {
    return vec3_of(clampf(v.x, 0, 1), clampf(v.y, 0, 1), clampf(v.z, 0, 1));
}

// Fails for one of no length, and leaves no rotation.
bool quat_normalize(Quat *q);

// From a 4 x 4 matrix, column by column.
Affine affine_from_columns(const float numbers[16]);
// False for NaN too.
bool affine_within(const Affine *m, float limit);
// Of what was a unit cube. It is negative for a mirror.
float affine_volume(const Affine *m);
// Fails if it flattens things.
bool affine_invert(const Affine *m, Affine *inverse);
// Of length 1, or zero if there is no such direction.
Vec3 affine_normal(const Affine *m, Vec3 normal);
// Any shear is lost.
Transform affine_decompose(const Affine *m);
