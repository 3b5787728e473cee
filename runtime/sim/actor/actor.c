#include "sim/actor/actor.h"

#include "math/angles.h"

Shape actor_shape(const Actor *actor) {
    const Traits *traits = &actor->traits;
    float radius = minf(traits->radius, traits->height / 2);
    Vec3 half = actor_is_box(actor) ? vec3_scale(traits->box, 0.5f)
                                    : (Vec3){radius, traits->height / 2, radius};
    return (Shape){actor_is_box(actor) ? SHAPE_BOX : SHAPE_CAPSULE,
                   actor_point(actor, (Vec3){0, half.y, 0}), half, actor->pose.rotation};
}

Footprint actor_footprint(const Actor *actor) {
    Shape shape = actor_shape(actor);
    bool upright = quat_rotate(shape.rotation, (Vec3){0, 1, 0}).y > 0.99f;
    Vec3 half = upright ? shape.half : shape_extent(&shape);
    return (Footprint){vec3_raised(shape.center, -half.y),
                       upright ? actor->forward : (Vec3){0, 0, 1}, half.x, half.z, 2 * half.y};
}

void actor_set_yaw(Actor *actor, float yaw) {
    actor->yaw = angle_wrap(yaw);
    Quat q = actor->pose.rotation = turn_of(actor->yaw);
    actor->forward = (Vec3){2 * q.y * q.w, 0, q.w * q.w - q.y * q.y};
}

static Shape sphere_round_zones(const Actor *actor) {
    float scale = actor->traits.scale, radius = minf(actor->zones->radius * scale, MODEL_REACH);
    return (Shape){SHAPE_CAPSULE, actor_point(actor, vec3_scale(actor->zones->center, scale)),
                   vec3_of(radius, radius, radius), actor->pose.rotation};
}

void actor_moved(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Shape shape = actor_shape(actor);
    grid_place(world->grid, slot, &shape);
    world->doors_stale |= actor->traits.blocks_nav;
    if (in_obstacle_grid(&actor->traits)) grid_place(world->obstacles, slot, &shape);
    if (actor->traits.blocks_sight) grid_place(world->sight_blockers, slot, &shape);
    if (!actor->zones) return;
    shape = sphere_round_zones(actor);
    grid_place(world->zoned, slot, &shape);
}

bool actor_nudged(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (actor->traits.blocks_nav || actor->traits.blocks_sight) return false;
    Shape shape = actor_shape(actor);
    bool nudged = grid_nudge(world->grid, slot, &shape);
    if (!nudged || !actor->zones) return nudged;
    shape = sphere_round_zones(actor);
    return grid_nudge(world->zoned, slot, &shape);
}

void motion_set_waypoints(World *world, Motion *motion, const PointArray *path) {
    array_resize(world->arena, &motion->waypoints, path->count);
    for (uint32_t i = 0; i < path->count; i++)
        motion->waypoints.items[i] = path->items[path->count - 1 - i];
}
