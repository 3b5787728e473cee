#include "math/transforms.h"

#include <cglm/quat.h>

bool quat_normalize(Quat *q) {
    float length = sqrtf(q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w);
    bool ok = length > 1e-6f && isfinite(length);
    *q = ok ? (Quat){q->x / length, q->y / length, q->z / length, q->w / length} : (Quat){.w = 1};
    return ok;
}

Affine affine_from_columns(const float numbers[16]) {
    const float *n = numbers;
    return (Affine){
        {n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}, {n[12], n[13], n[14]}};
}

bool affine_within(const Affine *m, float limit) {
    return vec3_within(m->x, limit) && vec3_within(m->y, limit) && vec3_within(m->z, limit) &&
           vec3_within(m->origin, limit);
}

float affine_volume(const Affine *m) {
    return vec3_dot(vec3_cross(m->x, m->y), m->z);
}

// The inverse transposed, times the volume.
static Affine cofactors(const Affine *m) {
    return (Affine){
        vec3_cross(m->y, m->z), vec3_cross(m->z, m->x), vec3_cross(m->x, m->y), {0, 0, 0}};
}

bool affine_invert(const Affine *m, Affine *inverse) {
    float volume = affine_volume(m);
    if (!(fabsf(volume) > 1e-24f)) return false;
    Affine c = cofactors(m);
    inverse->x = vec3_scale(vec3_of(c.x.x, c.y.x, c.z.x), 1 / volume);
    inverse->y = vec3_scale(vec3_of(c.x.y, c.y.y, c.z.y), 1 / volume);
    inverse->z = vec3_scale(vec3_of(c.x.z, c.y.z, c.z.z), 1 / volume);
    inverse->origin = vec3_scale(affine_direction(inverse, m->origin), -1);
    return affine_within(inverse, 1e15f);
}

Vec3 affine_normal(const Affine *m, Vec3 normal) {
    Affine c = cofactors(m);
    Vec3 unit = vec3_normalized(affine_direction(&c, normal));
    return vec3_within(unit, 2) ? vec3_scale(unit, affine_volume(m) < 0 ? -1 : 1) : (Vec3){0};
}

Transform affine_decompose(const Affine *m) {
    float sign = affine_volume(m) < 0 ? -1 : 1;
    Vec3 x = vec3_scale(vec3_normalized(m->x), sign), y = vec3_normalized(m->y),
         z = vec3_normalized(m->z);
    mat3 axes = {{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}};
    versor q;
    glm_mat3_quat(axes, q);
    Transform parts = {m->origin,
                       {q[0], q[1], q[2], q[3]},
                       {sign * vec3_length(m->x), vec3_length(m->y), vec3_length(m->z)}};
    quat_normalize(&parts.rotation);
    return parts;
}
