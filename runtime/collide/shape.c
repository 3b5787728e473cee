#include "collide/shape.h"

#include "collide/line.h"

RayHit cast_hit(const Cast *cast) {
    Vec3 center = vec3_add_scaled(cast->origin, cast->direction, cast->reach);
    return (RayHit){vec3_add_scaled(center, cast->normal, -cast->radius), cast->normal, cast->reach,
                    0};
}

static bool record(Cast *cast, float distance, Vec3 normal) {
    if (!(distance >= 0 && distance <= cast->reach)) return false;
    cast->reach = distance;
    cast->normal = vec3_normalized(normal);
    return true;
}

static bool record_inside(Cast *cast) {
    return record(cast, 0, vec3_scale(cast->direction, -1));
}

// Where a line that starts outside a sphere at the origin enters it, or -1. Solved from the point
// of closest approach, which stays exact at long range.
static float enter_sphere(Vec3 origin, Vec3 direction, float radius) {
    float speed_squared = vec3_dot(direction, direction);
    if (speed_squared < 1e-12f) return -1;
    float closest = -vec3_dot(origin, direction) / speed_squared;
    Vec3 miss = vec3_add_scaled(origin, direction, closest);
    float inside = radius * radius - vec3_dot(miss, miss);
    return inside < 0 ? -1 : closest - sqrtf(inside / speed_squared);
}

static bool cast_sphere(Cast *cast, Vec3 center, float radius) {
    Vec3 origin = vec3_sub(cast->origin, center);
    float distance = enter_sphere(origin, cast->direction, radius);
    return record(cast, distance, vec3_add_scaled(origin, cast->direction, distance));
}

static bool cast_capsule(Cast *cast, Vec3 a, Vec3 b, float radius) {
    Vec3 axis = vec3_normalized(vec3_sub(b, a)), origin = vec3_sub(cast->origin, a);
    float length = vec3_distance(a, b), along = vec3_dot(origin, axis);
    if (vec3_length(vec3_add_scaled(origin, axis, -clampf(along, 0, length))) < radius)
        return record_inside(cast);
    float climb = vec3_dot(cast->direction, axis);
    Vec3 offset = vec3_add_scaled(origin, axis, -along);
    Vec3 across = vec3_add_scaled(cast->direction, axis, -climb);
    float distance = enter_sphere(offset, across, radius), at = along + climb * distance;
    if (distance >= 0 && at >= 0 && at <= length)
        return record(cast, distance, vec3_add_scaled(offset, across, distance));
    bool hit = cast_sphere(cast, a, radius);
    return cast_sphere(cast, b, radius) || hit;
}

void cast_stop_at(Cast *cast, const Triangle *triangle, float distance) {
    Vec3 normal = vec3_normalized(triangle_normal(triangle));
    // A triangle with no area can still seal a seam.
    if (vec3_is_zero(normal)) normal = cast->direction;
    cast->normal = vec3_dot(normal, cast->direction) > 0 ? vec3_sub((Vec3){0}, normal) : normal;
    cast->reach = distance;
}

static bool line_hits_triangle(Cast *cast, const Triangle *triangle) {
    Line line = line_of(cast->origin, cast->span);
    float distance = line_meets(&line, triangle);
    if (!(distance >= 0 && distance <= cast->reach)) return false;
    cast_stop_at(cast, triangle, distance);
    return true;
}

static bool over_triangle(const Triangle *t, Vec3 normal, Vec3 point) {
    return vec3_dot(vec3_cross(vec3_sub(t->b, t->a), vec3_sub(point, t->a)), normal) >= 0 &&
           vec3_dot(vec3_cross(vec3_sub(t->c, t->b), vec3_sub(point, t->b)), normal) >= 0 &&
           vec3_dot(vec3_cross(vec3_sub(t->a, t->c), vec3_sub(point, t->c)), normal) >= 0;
}

static bool sphere_hits_triangle(Cast *cast, const Triangle *t) {
    Vec3 front = vec3_normalized(triangle_normal(t));
    float height = vec3_dot(vec3_sub(cast->origin, t->a), front);
    Vec3 normal = height < 0 ? vec3_scale(front, -1) : front;
    float gap = fabsf(height) - cast->radius, approach = -vec3_dot(cast->direction, normal);
    if (gap > 0 && gap > approach * cast->reach) return false;
    float distance = gap > 0 ? gap / approach : 0;
    Vec3 center = vec3_add_scaled(cast->origin, cast->direction, distance);
    // To a sliver, whose normal is mostly rounding, even far points can seem to be over it.
    Bounds near = bounds_grown(triangle_bounds(t),
                               cast->radius + 5e-4f + 2e-7f * (distance + vec3_length(center)));
    if (!vec3_is_zero(front) && over_triangle(t, front, center) &&
        bounds_overlap(near, bounds_of(center, center)))
        return record(cast, distance, normal);
    bool hit = cast_capsule(cast, t->a, t->b, cast->radius);
    hit |= cast_capsule(cast, t->b, t->c, cast->radius);
    return cast_capsule(cast, t->c, t->a, cast->radius) || hit;
}

bool cast_triangle(Cast *cast, const Triangle *triangle) {
    return cast->radius > 0 ? sphere_hits_triangle(cast, triangle)
                            : line_hits_triangle(cast, triangle);
}

static Vec3 unit_axis(int axis, float length) {
    return vec3_of(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static bool cast_slabs(Cast *cast, Vec3 half) {
    float enter = -INFINITY, leave = INFINITY;
    Vec3 normal = {0};
    for (int axis = 0; axis < 3; axis++) {
        float origin = vec3_axis(cast->origin, axis), speed = vec3_axis(cast->direction, axis);
        float size = vec3_axis(half, axis);
        if (fabsf(speed) < 1e-9f) {
            if (fabsf(origin) > size) return false;
            continue;
        }
        float side = speed > 0 ? -1 : 1, near = (side * size - origin) / speed;
        if (near > enter) normal = unit_axis(axis, side);
        enter = maxf(enter, near);
        leave = minf(leave, (-side * size - origin) / speed);
    }
    if (enter > leave || leave <= 0) return false;
    return enter < 0 ? record_inside(cast) : record(cast, enter, normal);
}

// To a swept sphere, a box is three widened boxes and a capsule along each edge.
static bool cast_rounded_box(Cast *cast, Vec3 half) {
    bool hit = false;
    for (int axis = 0; axis < 3; axis++) {
        hit |= cast_slabs(cast, vec3_add(half, unit_axis(axis, cast->radius)));
        Vec3 along = unit_axis(axis, vec3_axis(half, axis));
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (int edge = 0; edge < 4; edge++) {
            Vec3 middle = vec3_add(unit_axis(u, vec3_axis(half, u) * (edge & 1 ? 1.0f : -1.0f)),
                                   unit_axis(v, vec3_axis(half, v) * (edge & 2 ? 1.0f : -1.0f)));
            hit |=
                cast_capsule(cast, vec3_sub(middle, along), vec3_add(middle, along), cast->radius);
        }
    }
    return hit;
}

static Vec3 capsule_half_axis(const Shape *shape) {
    return quat_rotate(shape->rotation, vec3_of(0, shape->half.y - shape->half.x, 0));
}

bool cast_shape(Cast *cast, const Shape *shape) {
    if (shape->kind == SHAPE_CAPSULE) {
        Vec3 axis = capsule_half_axis(shape);
        return cast_capsule(cast, vec3_sub(shape->center, axis), vec3_add(shape->center, axis),
                            shape->half.x + cast->radius);
    }
    Quat inverse = quat_inverse(shape->rotation);
    Cast local = *cast;
    local.origin = quat_rotate(inverse, vec3_sub(cast->origin, shape->center));
    local.direction = quat_rotate(inverse, cast->direction);
    bool hit =
        cast->radius > 0 ? cast_rounded_box(&local, shape->half) : cast_slabs(&local, shape->half);
    return hit && record(cast, local.reach, quat_rotate(shape->rotation, local.normal));
}

static Vec3 absolute(Vec3 v) {
    return vec3_of(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

Vec3 shape_extent(const Shape *shape) {
    float radius = shape->half.x;
    if (shape->kind == SHAPE_CAPSULE)
        return vec3_add(absolute(capsule_half_axis(shape)), vec3_of(radius, radius, radius));
    Vec3 extent = {0};
    for (int axis = 0; axis < 3; axis++) {
        extent = vec3_add(
            extent,
            absolute(quat_rotate(shape->rotation, unit_axis(axis, vec3_axis(shape->half, axis)))));
    }
    return extent;
}

static float box_reach_along(const Shape *box, Vec3 direction) {
    return vec3_dot(absolute(quat_rotate(quat_inverse(box->rotation), direction)), box->half);
}

static bool faces_separate(const Shape *a, const Shape *b, float margin) {
    for (int axis = 0; axis < 3; axis++) {
        Vec3 direction = quat_rotate(a->rotation, unit_axis(axis, 1));
        float apart = fabsf(vec3_dot(vec3_sub(b->center, a->center), direction));
        if (apart > vec3_axis(a->half, axis) + box_reach_along(b, direction) + margin) return true;
    }
    return false;
}

static float flat_distance_to_box(const Shape *box, Vec3 point) {
    Vec3 local = quat_rotate(quat_inverse(box->rotation), vec3_flat(vec3_sub(point, box->center)));
    return vec3_length(vec3_max(vec3_sub(absolute(local), box->half), vec3_of(0, 0, 0)));
}

bool shapes_touch(const Shape *a, const Shape *b, float margin) {
    if (fabsf(a->center.y - b->center.y) > shape_extent(a).y + shape_extent(b).y + margin)
        return false;
    if (a->kind == SHAPE_BOX && b->kind == SHAPE_BOX)
        return !faces_separate(a, b, margin) && !faces_separate(b, a, margin);
    if (a->kind == SHAPE_BOX) return flat_distance_to_box(a, b->center) <= b->half.x + margin;
    if (b->kind == SHAPE_BOX) return flat_distance_to_box(b, a->center) <= a->half.x + margin;
    return vec3_flat_distance(a->center, b->center) <= a->half.x + b->half.x + margin;
}

Vec3 shape_nearest(const Shape *shape, Vec3 point) {
    Vec3 local = quat_rotate(quat_inverse(shape->rotation), vec3_sub(point, shape->center));
    Vec3 half = shape->half;
    if (shape->kind == SHAPE_BOX) {
        local = vec3_min(vec3_max(local, vec3_scale(half, -1)), half);
    } else {
        float stem = maxf(half.y - half.x, 0);
        Vec3 on_axis = {0, clampf(local.y, -stem, stem), 0};
        local = vec3_add(on_axis, vec3_limited(vec3_sub(local, on_axis), half.x));
    }
    return vec3_add(shape->center, quat_rotate(shape->rotation, local));
}
