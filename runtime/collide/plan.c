#include "collide/plan.h"

static Vec3 side_of(const Plan *plan) {
    return (Vec3){plan->forward.z, 0, -plan->forward.x};
}

static float reach_along(const Plan *plan, Vec3 axis) {
    return plan->half_x * fabsf(vec3_dot(side_of(plan), axis)) +
           plan->half_z * fabsf(vec3_dot(plan->forward, axis)) + plan->radius;
}

Vec3 plan_clamp(const Plan *plan, Vec3 point, float inset) {
    Vec3 offset = vec3_sub(point, plan->center), side = side_of(plan);
    float x = vec3_dot(offset, side), z = vec3_dot(offset, plan->forward);
    float half_x = maxf(plan->half_x - inset, 0), half_z = maxf(plan->half_z - inset, 0);
    point = vec3_add_scaled(point, side, clampf(x, -half_x, half_x) - x);
    return vec3_add_scaled(point, plan->forward, clampf(z, -half_z, half_z) - z);
}

Parting plan_parting(const Plan *fixed, const Plan *other) {
    Vec3 offset = vec3_flat(vec3_sub(other->center, fixed->center));
    if (other->half_x == 0 || fixed->half_x == 0) {
        Vec3 out = other->half_x == 0
                       ? vec3_sub(other->center, plan_clamp(fixed, other->center, 0))
                       : vec3_sub(plan_clamp(other, fixed->center, 0), fixed->center);
        if (vec3_length(out) > 1e-5f)
            return (Parting){vec3_normalized(out),
                             fixed->radius + other->radius - vec3_length(out)};
    }
    const Vec3 axes[] = {side_of(fixed), fixed->forward, side_of(other), other->forward};
    Parting least = {.depth = INFINITY};
    for (int i = 0; i < (other->half_x == 0 ? 2 : 4); i++) {
        float apart = vec3_dot(offset, axes[i]);
        float depth = reach_along(fixed, axes[i]) + reach_along(other, axes[i]) - fabsf(apart);
        if (depth < least.depth) least = (Parting){vec3_scale(axes[i], copysignf(1, apart)), depth};
    }
    return least;
}

// Keeps the part of a polygon that is above a height, or with a `sign` of -1 below it.
static int clip(const Vec3 *corners, int count, float height, float sign, Vec3 *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        Vec3 from = corners[i], to = corners[(i + 1) % count];
        float a = sign * (from.y - height), b = sign * (to.y - height);
        if (a >= 0) kept[kept_count++] = from;
        if ((a >= 0) != (b >= 0)) kept[kept_count++] = vec3_lerp(from, to, a / (a - b));
    }
    return kept_count;
}

bool plan_nearest_in_slab(const Triangle *triangle, float bottom, float top, Vec3 point,
                          Vec3 *nearest) {
    Vec3 corners[8] = {triangle->a, triangle->b, triangle->c}, above[4];
    int count = clip(above, clip(corners, 3, bottom, 1, above), top, -1, corners), turns = 0;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        Vec3 from = corners[i], edge = vec3_flat(vec3_sub(corners[(i + 1) % count], from));
        Vec3 offset = vec3_flat(vec3_sub(point, from));
        float share = clampf(vec3_dot(offset, edge) / maxf(vec3_dot(edge, edge), 1e-12f), 0, 1);
        Vec3 on_edge = vec3_add_scaled(from, edge, share);
        float turn = vec3_cross(edge, offset).y;
        turns += (turn > 1e-6f) - (turn < -1e-6f);
        if (vec3_flat_distance(on_edge, point) >= least) continue;
        least = vec3_flat_distance(on_edge, point);
        *nearest = on_edge;
    }
    if (count && (turns == count || turns == -count)) *nearest = point;
    return count > 0;
}
