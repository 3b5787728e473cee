#include "sim/light/meter.h"

#include "base/heap.h"
#include "sim/actor/actor.h"
#include "sim/light/carried.h"
#include "sim/light/casters.h"
#include "sim/light/fitting.h"
#include "sim/light/shutters.h"

#include <stdlib.h>
#include <string.h>

// No actor's shadow is longer.
#define LONGEST_SHADOW 60.0f

// A fixed carrier's lamp, kept because its fitting is slow to find.
typedef struct {
    Pose pose;
    Vec3 offset;
    Vec3 position;
    float fitting; // 0 if nothing is kept
    uint32_t hint;
} Mount;

// Nothing in it changes an answer: it is all worked out from the level and the world.
typedef struct LightMeter {
    uint32_t serial;
    Bvh *solid;   // hides lamps and the sun; it may be the level's own tree
    Bvh *glowing; // hides only the sun; NULL if there is none
    bool owns_solid;
    Bounds bounds;
    Vec3 sun;
    float sunlight, skylight;
    uint32_t sun_hint;
    Lamp *lamps;         // the level's
    uint32_t *hints;     // by those
    ARRAY(Mount) mounts; // by the world's lights
    IndexArray near, scratch;
    ShutterArray shutters;
} LightMeter;

// One measurement.
typedef struct {
    const World *world;
    LightMeter *meter;
    Vec3 point;
    uint32_t subject; // the slot of the actor that is measured, or NO_ACTOR
} Reading;

void light_meter_free(LightMeter *meter) {
    if (!meter) return;
    if (meter->owns_solid) bvh_free(meter->solid);
    if (meter->glowing) bvh_free(meter->glowing);
    free(meter->lamps);
    free(meter->hints);
    array_free(NULL, &meter->mounts);
    array_free(NULL, &meter->near);
    array_free(NULL, &meter->scratch);
    array_free(NULL, &meter->shutters);
    free(meter);
}

static void build_trees(LightMeter *meter, const Level *level) {
    const Geometry *geometry = &level->geometry;
    TriangleArray solid = casters_for_lamps(&geometry->model);
    meter->owns_solid = solid.count != geometry->opaque_count ||
                        (solid.count && memcmp(solid.items, geometry->triangles.items,
                                               solid.count * sizeof(Triangle)) != 0);
    meter->solid =
        meter->owns_solid ? bvh_build((TriangleList){solid.items, solid.count}) : level->opaque;
    array_free(NULL, &solid);
    TriangleArray glowing = casters_for_sun_alone(&geometry->model);
    if (glowing.count) meter->glowing = bvh_build((TriangleList){glowing.items, glowing.count});
    array_free(NULL, &glowing);
    meter->bounds = bounds_of((Vec3){0}, (Vec3){0});
    for (uint32_t i = 0; i < geometry->model.vertices.count; i++)
        meter->bounds = bounds_with(meter->bounds, geometry->model.vertices.items[i].position);
}

static LightMeter *create_meter(const Level *level) {
    const Model *model = &level->geometry.model;
    LightMeter *meter = heap_alloc(1, sizeof *meter);
    meter->serial = level->serial;
    build_trees(meter, level);
    meter->sun = vec3_normalized(level->lighting.sun);
    meter->sunlight = luminance(color_to_linear(level->lighting.sunlight));
    // What `sky_light` in light.glsl gives a floor.
    meter->skylight =
        luminance(color_to_linear(level->lighting.ambient)) * (1.2f + 0.08f * meter->sun.y);
    meter->lamps = heap_alloc(model->lights.count + 1, sizeof *meter->lamps);
    meter->hints = heap_alloc(model->lights.count + 1, sizeof *meter->hints);
    for (uint32_t i = 0; i < model->lights.count; i++) {
        Light light = model->lights.items[i];
        meter->lamps[i] = (Lamp){light, fitting_radius(meter->solid, light.position), NO_ACTOR};
    }
    return meter;
}

bool light_meter_prepare(const World *world) {
    Resources *resources = world->resources;
    if (resources->light_meter && resources->light_meter->serial == resources->level->serial)
        return false;
    light_meter_free(resources->light_meter);
    resources->light_meter = create_meter(resources->level);
    return true;
}

static bool casts_shadow(const void *context, uint32_t slot) {
    const Reading *reading = context;
    return slot != reading->subject && actor_at(reading->world, slot)->traits.tint.a >= 1;
}

static bool is_in_sun(const Reading *reading) {
    LightMeter *meter = reading->meter;
    Vec3 from = reading->point;
    float reach = vec3_distance(from, meter->bounds.min) + vec3_distance(from, meter->bounds.max);
    Ray ray = {from, vec3_add_scaled(from, meter->sun, reach + 1), 0};
    if (bvh_still_blocked(meter->solid, ray, &meter->sun_hint)) return false;
    if (meter->glowing && bvh_blocked(meter->glowing, ray)) return false;
    ray.to = vec3_add_scaled(from, meter->sun, LONGEST_SHADOW);
    RayHit hit;
    uint32_t caster;
    return !grid_first_hit(reading->world->sight_blockers, ray, casts_shadow, reading, &hit,
                           &caster);
}

static bool is_within(Vec3 a, Vec3 b, float distance) {
    Vec3 between = vec3_sub(a, b);
    return vec3_dot(between, between) < distance * distance;
}

// Lists the lamps that may be in range: the level's by number, and then the actors' after those.
// Gives bounds that hold them and the point.
static Bounds find_lamps(const Reading *reading, uint32_t fixed) {
    const World *world = reading->world;
    LightMeter *meter = reading->meter;
    Bounds all = bounds_of(reading->point, reading->point);
    meter->near.count = 0;
    for (uint32_t i = 0; i < fixed; i++) {
        const Light *light = &meter->lamps[i].light;
        if (!is_within(light->position, reading->point, light->range)) continue;
        array_push(NULL, &meter->near, i);
        all = bounds_with(all, light->position);
    }
    for (uint32_t i = 0; i < world->lights.count; i++) {
        const CarriedLight *carried = &world->lights.items[i];
        Vec3 feet = actor_at(world, carried->actor.slot)->pose.position;
        Vec3 offset = carried->light.position;
        float arm = fabsf(offset.x) + fabsf(offset.y) + fabsf(offset.z);
        if (!is_within(feet, reading->point, carried->light.range + arm)) continue;
        array_push(NULL, &meter->near, fixed + i);
        all = bounds_union(all, bounds_grown(bounds_of(feet, feet), arm));
    }
    return all;
}

static bool same_pose(Pose a, Pose b) {
    return vec3_equal(a.position, b.position) && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

static Lamp mounted_lamp(const Reading *reading, const CarriedLight *carried, Mount *mount) {
    const Actor *actor = actor_at(reading->world, carried->actor.slot);
    Pose pose = actor->pose;
    bool fixed = actor->traits.movement == MOVEMENT_NONE;
    if (fixed && mount->fitting > 0 && vec3_equal(mount->offset, carried->light.position) &&
        same_pose(mount->pose, pose)) {
        Light light = {mount->position, carried->light.color, carried->light.range};
        return (Lamp){light, mount->fitting, carried->actor.slot};
    }
    Lamp lamp = carried_lamp(reading->world, reading->meter->solid, carried, pose);
    if (fixed)
        *mount = (Mount){pose, carried->light.position, lamp.light.position, lamp.fitting, 0};
    return lamp;
}

static float from_lamp(const Reading *reading, const Lamp *lamp, uint32_t *hint) {
    const LightMeter *meter = reading->meter;
    float falloff = light_falloff(&lamp->light, reading->point);
    if (falloff == 0 || lamp_is_walled_off(lamp, meter->solid, reading->point, hint) ||
        shutters_hide(&meter->shutters, lamp, reading->point, reading->subject))
        return 0;
    return falloff * luminance(lamp->light.color);
}

// Stops once the sum is 1.
static float add_lamps(const Reading *reading, float sum) {
    const World *world = reading->world;
    LightMeter *meter = reading->meter;
    uint32_t fixed = world_level(world)->geometry.model.lights.count;
    Bounds all = find_lamps(reading, fixed);
    if (meter->near.count == 0) return sum;
    shutters_near(world, all, &meter->scratch, &meter->shutters);
    while (meter->mounts.count < world->lights.count) array_push(NULL, &meter->mounts, (Mount){0});
    for (uint32_t i = 0; i < meter->near.count && sum < 1; i++) {
        uint32_t number = meter->near.items[i];
        if (number < fixed) {
            sum += from_lamp(reading, &meter->lamps[number], &meter->hints[number]);
        } else {
            Mount *mount = &meter->mounts.items[number - fixed];
            Lamp lamp = mounted_lamp(reading, &world->lights.items[number - fixed], mount);
            sum += from_lamp(reading, &lamp, &mount->hint);
        }
    }
    return sum;
}

float light_at(const World *world, Place place) {
    light_meter_prepare(world);
    LightMeter *meter = world->resources->light_meter;
    const Actor *actor = actor_find(world, place.actor);
    Reading reading = {world, meter, vec3_raised(place.point, SURFACE_LIFT), NO_ACTOR};
    if (actor) {
        reading.point = actor_shape(actor).center;
        reading.subject = place.actor.slot;
    }
    float sum = meter->skylight;
    if (meter->sunlight > 0 && is_in_sun(&reading)) sum += meter->sunlight;
    return minf(sum < 1 ? add_lamps(&reading, sum) : sum, 1);
}
