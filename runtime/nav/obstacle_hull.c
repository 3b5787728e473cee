#include "nav/obstacle_hull.h"

#define DIAGONAL 0.70710678f
#define BERTH 0.05f

ObstacleHull hull_around(const Footprint *box, float margin, float height) {
    Vec3 ahead = box->forward, aside = {ahead.z, 0, -ahead.x};
    float corner = (box->half_x + box->half_z) * DIAGONAL + margin;
    return (ObstacleHull){box->base,
                          {aside, vec3_scale(vec3_add(aside, ahead), DIAGONAL), ahead,
                           vec3_scale(vec3_sub(ahead, aside), DIAGONAL)},
                          {box->half_x + margin, corner, box->half_z + margin, corner},
                          box->base.y - height,
                          box->base.y + box->height};
}

static Vec3 side_normal(const ObstacleHull *hull, int side) {
    return vec3_scale(hull->axes[side % HULL_AXES], side % HULL_CORNERS < HULL_AXES ? 1 : -1);
}

Vec3 hull_corner(const ObstacleHull *hull, int corner) {
    float own = hull->extents[corner % HULL_AXES] + BERTH,
          next = hull->extents[(corner + 1) % HULL_AXES] + BERTH;
    Vec3 on_side = vec3_add_scaled(hull->center, side_normal(hull, corner), own);
    return vec3_add_scaled(on_side, side_normal(hull, corner + 2), next / DIAGONAL - own);
}

Vec3 hull_exit(const ObstacleHull *hull, Vec3 point) {
    Vec3 normal = {0};
    float least = INFINITY;
    for (int i = 0; i < HULL_AXES; i++) {
        float offset = vec3_dot(vec3_sub(point, hull->center), hull->axes[i]);
        if (hull->extents[i] - fabsf(offset) >= least) continue;
        least = hull->extents[i] - fabsf(offset);
        normal = vec3_scale(hull->axes[i], copysignf(1, offset));
    }
    return vec3_add_scaled(point, normal, least + BERTH);
}

// Keeps the part where a value that starts at `at`, and changes by `by`, is within `extent` of 0.
static bool narrow(Stretch *inside, float at, float by, float extent) {
    if (fabsf(by) < 1e-6f) return fabsf(at) < extent;
    float middle = -at / by, half = extent / fabsf(by);
    *inside = (Stretch){maxf(inside->from, middle - half), minf(inside->to, middle + half)};
    return inside->from < inside->to;
}

bool hull_clip(const ObstacleHull *hull, Segment segment, Stretch *inside) {
    Vec3 at = vec3_sub(segment.from, hull->center), by = vec3_sub(segment.to, segment.from);
    *inside = (Stretch){0, 1};
    for (int i = 0; i < HULL_AXES; i++) {
        if (!narrow(inside, vec3_dot(at, hull->axes[i]), vec3_dot(by, hull->axes[i]),
                    hull->extents[i]))
            return false;
    }
    return narrow(inside, segment.from.y - (hull->bottom + hull->top) / 2, by.y,
                  (hull->top - hull->bottom) / 2);
}

static bool leads_out(const ObstacleHull *hull, Vec3 from, Vec3 to) {
    return vec3_dot(vec3_sub(hull_exit(hull, from), from), vec3_sub(to, from)) >= 0;
}

bool hull_bars(const ObstacleHull *hull, Segment segment, bool ends_at_goal) {
    Stretch inside;
    if (!hull_clip(hull, segment, &inside)) return false;
    if (inside.from == 0 && leads_out(hull, segment.from, segment.to)) return false;
    return !(ends_at_goal && inside.to == 1 && leads_out(hull, segment.to, segment.from));
}
