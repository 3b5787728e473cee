#include "content/rig/limbs.h"

#include "math/rotations.h"

Vec3 joint_angles(Quat turn) {
    Quat q = turn.w < 0 ? (Quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
    float length = sqrtf(q.y * q.y + q.w * q.w);
    if (length < 1e-6f) return (Vec3){q.x, 0, q.z};
    float sine = q.y / length, cosine = q.w / length;
    return (Vec3){q.x * cosine + q.z * sine, sine, q.z * cosine - q.x * sine};
}

// The twist comes first, and then the swing.
Quat joint_turn(Vec3 angles) {
    Vec3 swing = vec3_limited(vec3_flat(angles), 1);
    return quat_after((Quat){swing.x, 0, swing.z, sqrtf(maxf(1 - vec3_dot(swing, swing), 0))},
                      (Quat){0, angles.y, 0, sqrtf(maxf(1 - angles.y * angles.y, 0))});
}
