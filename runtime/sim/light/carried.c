#include "sim/light/carried.h"

#include "sim/actor/actor.h"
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

typedef struct {
    const World *world;
    uint32_t carrier;
} Arm;

static bool stops_arm(const void *context, uint32_t slot) {
    const Arm *arm = context;
    return slot != arm->carrier && actor_is_shutter(actor_at(arm->world, slot));
}

static Vec3 held_back(const Arm *arm, const Bvh *solid, Ray ray) {
    Vec3 way = vec3_sub(ray.to, ray.from);
    float reach = vec3_length(way) + CLEARANCE;
    way = vec3_normalized(way);
    ray.to = vec3_add_scaled(ray.from, way, reach);
    RayHit hit;
    uint32_t door;
    if (bvh_first_hit(solid, ray, &hit)) reach = hit.distance;
    if (grid_first_hit(arm->world->sight_blockers, ray, stops_arm, arm, &hit, &door))
        reach = minf(reach, hit.distance);
    return vec3_add_scaled(ray.from, way, maxf(reach - CLEARANCE, 0));
}

Lamp carried_lamp(const World *world, const Bvh *solid, const CarriedLight *carried, Pose pose) {
    const Traits *traits = &actor_at(world, carried->actor.slot)->traits;
    Vec3 offset = carried->light.position;
    Lamp lamp = {carried->light, SURFACE_LIFT, carried->actor.slot};
    lamp.light.position = vec3_add(pose.position, quat_rotate(pose.rotation, offset));
    if (traits->movement == MOVEMENT_NONE) {
        lamp.fitting = fitting_radius_mounted(solid, lamp.light.position);
    } else if (offset.y > traits->height || vec3_length(vec3_flat(offset)) > traits->radius / 2) {
        Vec3 core = {0, clampf(offset.y, traits->height / 4, 0.9f * traits->height), 0};
        Ray ray = {vec3_add(pose.position, quat_rotate(pose.rotation, core)), lamp.light.position,
                   0};
        lamp.light.position = held_back(&(Arm){world, lamp.carrier}, solid, ray);
    }
    return lamp;
}
