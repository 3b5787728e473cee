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

enum { SECTORS = 32 };

// What last hid a lamp from each direction. It is likely to again, and is tried first.
typedef struct {
    uint32_t sectors[SECTORS];
} Hints;

// All that a grip depends on, unless the carrier has a parent.
typedef struct {
    Pose pose;
    Vec3 offset;
    float radius, height;
    Movement movement;
} Stance;

// What the level makes of a carried light, kept while it is held in the same way.
typedef struct {
    Stance stance;
    Grip grip;
    Vec3 position;
    float fitting;
    bool lasts;
    Hints hints;
} Mount;

// A lamp that no wall hides, and the light that it would give.
typedef struct {
    Lamp lamp;
    float light;
} Glimpse;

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
    Hints *hints;        // by those
    ARRAY(Mount) mounts; // by the world's lights
    ARRAY(Glimpse) glimpses;
    IndexArray near, scratch;
    ShutterArray shutters;
} LightMeter;

// One measurement.
typedef struct {
    const World *world;
    LightMeter *meter;
    Vec3 point;
    uint32_t subject; // the slot of the actor that is measured, or NO_ACTOR
    float sum;
    float glimpsed; // the sum of the meter's glimpses
} Reading;

void light_meter_free(LightMeter *meter) {
    if (!meter) return;
    if (meter->owns_solid) bvh_free(meter->solid);
    if (meter->glowing) bvh_free(meter->glowing);
    free(meter->lamps);
    free(meter->hints);
    array_free(NULL, &meter->mounts);
    array_free(NULL, &meter->glimpses);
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
    if (bvh_still_blocked(meter->solid, &ray, &meter->sun_hint)) return false;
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

// Adds up the glimpses that no shutter hides. One search for shutters serves them all.
static void add_glimpses(Reading *reading) {
    LightMeter *meter = reading->meter;
    if (meter->glimpses.count == 0) return;
    Bounds all = bounds_of(reading->point, reading->point);
    for (uint32_t i = 0; i < meter->glimpses.count; i++)
        all = bounds_with(all, meter->glimpses.items[i].lamp.light.position);
    shutters_near(reading->world, all, &meter->scratch, &meter->shutters);
    for (uint32_t i = 0; i < meter->glimpses.count; i++) {
        const Glimpse *glimpse = &meter->glimpses.items[i];
        if (!shutters_hide(&meter->shutters, &glimpse->lamp, reading->point, reading->subject))
            reading->sum += glimpse->light;
    }
    meter->glimpses.count = 0;
    reading->glimpsed = 0;
}

static uint32_t *hint_towards(Hints *hints, Vec3 way) {
    float across = way.x / (fabsf(way.x) + fabsf(way.z) + 1e-3f);
    int sector = (int)((across + 1) * (0.999f * SECTORS / 4));
    return &hints->sectors[2 * sector + (way.z > 0)];
}

static void look_at(Reading *reading, const Lamp *lamp, Hints *hints) {
    LightMeter *meter = reading->meter;
    uint32_t *kept = hint_towards(hints, vec3_sub(reading->point, lamp->light.position));
    uint32_t hint = *kept;
    if (lamp_is_walled_off(lamp, meter->solid, reading->point, &hint)) {
        *kept = hint;
        return;
    }
    float light = light_falloff(&lamp->light, reading->point) * luminance(lamp->light.color);
    array_push(NULL, &meter->glimpses, (Glimpse){*lamp, light});
    reading->glimpsed += light;
    if (reading->sum + reading->glimpsed >= 1) add_glimpses(reading);
}

static bool same_stance(const Stance *a, const Stance *b) {
    Quat p = a->pose.rotation;
    Quat q = b->pose.rotation;
    return vec3_equal(a->pose.position, b->pose.position) && p.x == q.x && p.y == q.y &&
           p.z == q.z && p.w == q.w && vec3_equal(a->offset, b->offset) && a->radius == b->radius &&
           a->height == b->height && a->movement == b->movement;
}

static void update_mount(const Reading *reading, const CarriedLight *carried, Mount *mount) {
    const Actor *actor = actor_at(reading->world, carried->actor.slot);
    const Traits *traits = &actor->traits;
    Stance stance = {actor->pose, carried->light.position, traits->radius, traits->height,
                     traits->movement};
    if (mount->lasts && !actor->held && same_stance(&mount->stance, &stance)) return;
    mount->stance = stance;
    mount->lasts = !actor->held;
    mount->grip = carried_grip(reading->world, carried, actor->pose);
    Lamp lamp = carried_lamp(reading->meter->solid, carried, mount->grip);
    mount->position = lamp.light.position;
    mount->fitting = lamp.fitting;
}

static void look_at_carried(Reading *reading, const CarriedLight *carried, Mount *mount) {
    update_mount(reading, carried, mount);
    float range = carried->light.range;
    if (!is_within(mount->position, reading->point, range) &&
        !is_within(mount->grip.body, reading->point, range))
        return;
    Lamp lamp = {
        {mount->position, carried->light.color, range}, mount->fitting, carried->actor.slot};
    if (!mount->grip.fixed)
        carried_mind_doors(reading->world, mount->grip, &reading->meter->scratch, &lamp);
    look_at(reading, &lamp, &mount->hints);
}

// Here and below, those in range are listed with no branch, which could not be predicted. The rest
// are left once the sum is 1.
static void add_level_lamps(Reading *reading) {
    LightMeter *meter = reading->meter;
    uint32_t count = world_level(reading->world)->geometry.model.lights.count;
    uint32_t found = 0;
    array_reserve(NULL, &meter->near, count + 1);
    uint32_t *near = meter->near.items;
    for (uint32_t i = 0; i < count; i++) {
        const Light *light = &meter->lamps[i].light;
        near[found] = i;
        found += is_within(light->position, reading->point, light->range);
    }
    for (uint32_t i = 0; i < found && reading->sum < 1; i++)
        look_at(reading, &meter->lamps[near[i]], &meter->hints[near[i]]);
}

static void add_carried_lamps(Reading *reading) {
    const World *world = reading->world;
    LightMeter *meter = reading->meter;
    uint32_t found = 0;
    while (meter->mounts.count < world->lights.count) array_push(NULL, &meter->mounts, (Mount){0});
    array_reserve(NULL, &meter->near, world->lights.count + 1);
    uint32_t *near = meter->near.items;
    for (uint32_t i = 0; i < world->lights.count; i++) {
        const CarriedLight *carried = &world->lights.items[i];
        Vec3 feet = actor_at(world, carried->actor.slot)->pose.position;
        float reach = carried->light.range + vec3_length(carried->light.position);
        near[found] = i;
        found += is_within(feet, reading->point, reach);
    }
    for (uint32_t i = 0; i < found && reading->sum < 1; i++)
        look_at_carried(reading, &world->lights.items[near[i]], &meter->mounts.items[near[i]]);
}

float light_at(const World *world, Place place) {
    light_meter_prepare(world);
    LightMeter *meter = world->resources->light_meter;
    const Actor *actor = actor_find(world, place.actor);
    Reading reading = {.world = world,
                       .meter = meter,
                       .point = actor ? actor_shape(actor).center
                                      : vec3_raised(place.point, SURFACE_LIFT),
                       .subject = actor ? place.actor.slot : NO_ACTOR,
                       .sum = meter->skylight};
    if (meter->sunlight > 0 && is_in_sun(&reading)) reading.sum += meter->sunlight;
    if (reading.sum < 1) add_level_lamps(&reading);
    if (reading.sum < 1) add_carried_lamps(&reading);
    add_glimpses(&reading);
    return minf(reading.sum, 1);
}
