#include "nav/keepouts.h"

#define DIAGONAL 0.70710678f
#define BERTH 0.05f

Keepout keepout_around(const Footprint *box, float margin, float height) {
    Vec3 ahead = box->forward, aside = {ahead.z, 0, -ahead.x};
    float corner = (box->half_x + box->half_z) * DIAGONAL + margin;
    return (Keepout){box->base,
                     {aside, vec3_scale(vec3_add(aside, ahead), DIAGONAL), ahead,
                      vec3_scale(vec3_sub(ahead, aside), DIAGONAL)},
                     {box->half_x + margin, corner, box->half_z + margin, corner},
                     box->base.y - height,
                     box->base.y + box->height};
}

static Vec3 side_normal(const Keepout *keepout, int side) {
    return vec3_scale(keepout->axes[side % KEEPOUT_AXES],
                      side % KEEPOUT_CORNERS < KEEPOUT_AXES ? 1 : -1);
}

Vec3 keepout_corner(const Keepout *keepout, int corner) {
    float own = keepout->extents[corner % KEEPOUT_AXES] + BERTH,
          next = keepout->extents[(corner + 1) % KEEPOUT_AXES] + BERTH;
    Vec3 on_side = vec3_add_scaled(keepout->center, side_normal(keepout, corner), own);
    return vec3_add_scaled(on_side, side_normal(keepout, corner + 2), next / DIAGONAL - own);
}

Vec3 keepout_exit(const Keepout *keepout, Vec3 point) {
    Vec3 normal = {0};
    float least = INFINITY;
    for (int i = 0; i < KEEPOUT_AXES; i++) {
        float offset = vec3_dot(vec3_sub(point, keepout->center), keepout->axes[i]);
        if (keepout->extents[i] - fabsf(offset) >= least) continue;
        least = keepout->extents[i] - fabsf(offset);
        normal = vec3_scale(keepout->axes[i], copysignf(1, offset));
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

bool keepout_clip(const Keepout *keepout, Segment segment, Stretch *inside) {
    Vec3 at = vec3_sub(segment.from, keepout->center), by = vec3_sub(segment.to, segment.from);
    *inside = (Stretch){0, 1};
    for (int i = 0; i < KEEPOUT_AXES; i++) {
        if (!narrow(inside, vec3_dot(at, keepout->axes[i]), vec3_dot(by, keepout->axes[i]),
                    keepout->extents[i]))
            return false;
    }
    return narrow(inside, segment.from.y - (keepout->bottom + keepout->top) / 2, by.y,
                  (keepout->top - keepout->bottom) / 2);
}

static bool leads_out(const Keepout *keepout, Vec3 from, Vec3 to) {
    return vec3_dot(vec3_sub(keepout_exit(keepout, from), from), vec3_sub(to, from)) >= 0;
}

bool keepout_bars(const Keepout *keepout, Segment segment, bool ends_at_goal) {
    Stretch inside;
    if (!keepout_clip(keepout, segment, &inside)) return false;
    if (inside.from == 0 && leads_out(keepout, segment.from, segment.to)) return false;
    return !(ends_at_goal && inside.to == 1 && leads_out(keepout, segment.to, segment.from));
}
