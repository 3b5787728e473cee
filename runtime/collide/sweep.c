#include "collide/sweep.h"

// Two convex solids meet while their shadows overlap on every axis that could separate them: the
// normal of each face, and the cross product of each pair of edges. All of this is worked out in
// the moving box's own space.

static const Vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct {
    Vec3 corners[8], edges[3], faces[3];
    int corner_count, face_count;
} Hull;

typedef struct {
    const Hull *hull;
    Vec3 half, span;
    float enter, leave; // as shares of the span
    Vec3 normal;
} Meeting;

// Narrows the meeting to when the shadows on `axis` overlap, and says whether any of it is left.
static bool narrow(Meeting *meeting, Vec3 axis) {
    float length = vec3_length(axis);
    if (length < 1e-4f) return true; // of parallel edges
    axis = vec3_scale(axis, 1 / length);
    float speed = vec3_dot(meeting->span, axis);
    if (speed < 0) axis = vec3_scale(axis, -1);
    float reach = vec3_dot(vec3_max(axis, vec3_scale(axis, -1)), meeting->half);
    float low = INFINITY, high = -INFINITY;
    for (int i = 0; i < meeting->hull->corner_count; i++) {
        float at = vec3_dot(meeting->hull->corners[i], axis);
        low = minf(low, at - reach);
        high = maxf(high, at + reach);
    }
    if (speed == 0) return low <= 0 && high >= 0;
    float enter = low / fabsf(speed);
    if (enter > meeting->enter) meeting->normal = vec3_scale(axis, -1);
    meeting->enter = maxf(meeting->enter, enter);
    meeting->leave = minf(meeting->leave, high / fabsf(speed));
    return meeting->enter <= meeting->leave && meeting->leave >= 0;
}

static Vec3 local_direction(const Sweep *sweep, Vec3 direction) {
    return quat_rotate(quat_inverse(sweep->box.rotation), direction);
}

static Vec3 local_point(const Sweep *sweep, Vec3 point) {
    return local_direction(sweep, vec3_sub(point, sweep->box.center));
}

static SweepResult sweep_hull(Sweep *sweep, const Hull *hull) {
    Meeting meeting = {.hull = hull,
                       .half = sweep->box.half,
                       .span = local_direction(sweep, sweep->span),
                       .enter = -INFINITY,
                       .leave = sweep->share};
    for (int i = 0; i < hull->face_count; i++) {
        if (!narrow(&meeting, hull->faces[i])) return SWEEP_CLEAR;
    }
    for (int i = 0; i < 3; i++) {
        if (!narrow(&meeting, AXES[i])) return SWEEP_CLEAR;
        for (int k = 0; k < 3; k++) {
            if (!narrow(&meeting, vec3_cross(AXES[i], hull->edges[k]))) return SWEEP_CLEAR;
        }
    }
    if (meeting.enter < 0) return SWEEP_OVERLAP;
    if (meeting.enter >= sweep->share) return SWEEP_CLEAR;
    sweep->share = meeting.enter;
    sweep->normal = quat_rotate(sweep->box.rotation, meeting.normal);
    return SWEEP_HIT;
}

SweepResult sweep_triangle(Sweep *sweep, const Triangle *triangle) {
    Hull hull = {
        .corners = {local_point(sweep, triangle->a), local_point(sweep, triangle->b),
                    local_point(sweep, triangle->c)},
        .faces = {local_direction(sweep, vec3_normalized(triangle_normal(triangle)))},
        .corner_count = 3,
        .face_count = 1,
    };
    for (int i = 0; i < 3; i++)
        hull.edges[i] = vec3_normalized(vec3_sub(hull.corners[(i + 1) % 3], hull.corners[i]));
    return sweep_hull(sweep, &hull);
}

SweepResult sweep_box(Sweep *sweep, const Shape *box) {
    Hull hull = {.corner_count = 8, .face_count = 3};
    for (int i = 0; i < 3; i++)
        hull.faces[i] = hull.edges[i] = local_direction(sweep, quat_rotate(box->rotation, AXES[i]));
    Vec3 center = local_point(sweep, box->center);
    for (int corner = 0; corner < 8; corner++) {
        hull.corners[corner] = center;
        for (int i = 0; i < 3; i++) {
            float half = vec3_axis(box->half, i);
            hull.corners[corner] = vec3_add_scaled(hull.corners[corner], hull.edges[i],
                                                   corner >> i & 1 ? half : -half);
        }
    }
    return sweep_hull(sweep, &hull);
}
