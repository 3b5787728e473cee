#include "sim/light/carried.h"

#include "sim/actor/actor.h"
#include "sim/actor/riding.h"
#include "sim/light/fitting.h"
#include "sim/light/shutters.h"

#include <string.h>

#define CLEARANCE 0.08f

// Where the actor's light is, or belongs.
static uint32_t index_of(const World *world, uint32_t id) {
    uint32_t low = 0;
    uint32_t high = world->lights.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (world->lights.items[middle].actor.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void carried_set(World *world, uint32_t slot, const Light *light) {
    ActorRef actor = actor_ref(world, slot);
    uint32_t at = index_of(world, actor.id);
    uint32_t after = world->lights.count - at;
    bool listed = after > 0 && world->lights.items[at].actor.id == actor.id;
    if (light && !listed) {
        array_push(world->arena, &world->lights, (CarriedLight){0});
        memmove(world->lights.items + at + 1, world->lights.items + at,
                after * sizeof(CarriedLight));
    } else if (!light && listed) {
        memmove(world->lights.items + at, world->lights.items + at + 1,
                (after - 1) * sizeof(CarriedLight));
        world->lights.count--;
    }
    if (light) world->lights.items[at] = (CarriedLight){actor, *light};
}

// The creature that holds a lantern, or else the carrier itself.
static const Actor *holder_of(const World *world, uint32_t slot) {
    const Actor *carrier = actor_at(world, slot);
    const Actor *parent = carrier->held ? actor_find(world, riding_parent(world, slot)) : NULL;
    return parent && parent->traits.movement != MOVEMENT_NONE ? parent : carrier;
}

Grip carried_grip(const World *world, const CarriedLight *carried, Pose pose) {
    const Actor *holder = holder_of(world, carried->actor.slot);
    const Traits *traits = &holder->traits;
    Vec3 light = vec3_add(pose.position, quat_rotate(pose.rotation, carried->light.position));
    Grip grip = {light, light, traits->movement == MOVEMENT_NONE};
    if (holder->id != carried->actor.id) pose = holder->pose;
    Vec3 offset = quat_rotate(quat_inverse(pose.rotation), vec3_sub(light, pose.position));
    bool within =
        offset.y <= traits->height && vec3_length(vec3_flat(offset)) <= traits->radius / 2;
    if (grip.fixed && within && offset.y > 0) grip.body = vec3_raised(light, -offset.y);
    if (grip.fixed || within) return grip;
    Vec3 core = {0, clampf(offset.y, traits->height / 4, 0.9f * traits->height), 0};
    grip.body = vec3_add(pose.position, quat_rotate(pose.rotation, core));
    return grip;
}

// From the body to a little past the light.
static Ray arm_of(Vec3 body, Vec3 light) {
    return (Ray){body, vec3_add_scaled(light, vec3_normalized(vec3_sub(light, body)), CLEARANCE),
                 0};
}

static Vec3 short_of(Ray arm, float distance) {
    return vec3_add_scaled(arm.from, vec3_normalized(vec3_sub(arm.to, arm.from)),
                           maxf(distance - CLEARANCE, 0));
}

Lamp carried_lamp(const Bvh *solid, const CarriedLight *carried, Grip grip) {
    Lamp lamp = {carried->light, SURFACE_LIFT, carried->actor.slot};
    lamp.light.position = grip.light;
    if (grip.fixed) {
        if (grip.body.y < grip.light.y)
            lamp.light.position.y =
                minf(grip.light.y, fitting_ceiling(solid, grip.body, grip.light.y) - CLEARANCE);
        lamp.fitting = fitting_radius_mounted(solid, lamp.light.position);
        return lamp;
    }
    if (vec3_equal(grip.body, grip.light)) return lamp;
    Ray arm = arm_of(grip.body, grip.light);
    RayHit hit;
    if (bvh_first_hit(solid, arm, &hit)) lamp.light.position = short_of(arm, hit.distance);
    return lamp;
}

void carried_mind_doors(const World *world, Grip grip, IndexArray *scratch, Lamp *lamp) {
    if (world->sight_blocker_count == 0 || grip.fixed ||
        vec3_equal(grip.body, lamp->light.position))
        return;
    Ray arm = arm_of(grip.body, lamp->light.position);
    grid_overlap(world->sight_blockers, bounds_with(bounds_of(arm.from, arm.from), arm.to),
                 scratch);
    float nearest = INFINITY;
    for (uint32_t i = 0; i < scratch->count; i++) {
        uint32_t slot = scratch->items[i];
        Cast cast = cast_begin(arm);
        if (slot == lamp->carrier || !actor_is_shutter(actor_at(world, slot)) ||
            !cast_shape(&cast, grid_shape(world->sight_blockers, slot)))
            continue;
        nearest = minf(nearest, cast.reach);
    }
    if (nearest < INFINITY) lamp->light.position = short_of(arm, nearest);
}
