#include "render/light/relight.h"

#include "base/hash.h"
#include "sim/actor/actor.h"
#include "sim/light/carried.h"

#include <stdlib.h>

#define FIRST_BAKED (UINT64_C(1) << 32)

static void pool_free(Pool *pool) {
    array_free(NULL, &pool->shutters);
    array_free(NULL, &pool->shares);
}

void relight_free(Relight *relight) {
    for (uint32_t i = 0; i < relight->pools.count; i++) pool_free(&relight->pools.items[i]);
    array_free(NULL, &relight->pools);
    array_free(NULL, &relight->earlier);
    array_free(NULL, &relight->shutters);
    array_free(NULL, &relight->scratch);
    pool_ground_free(&relight->ground);
    tally_free(&relight->tally);
    *relight = (Relight){0};
}

static int by_rank(const void *left, const void *right) {
    const Pool *a = left, *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

static int by_key(const void *left, const void *right) {
    const Pool *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void want(Relight *relight, const RelightView *view, uint64_t key, Lamp lamp) {
    float beyond = vec3_distance(lamp.light.position, view->eye) - lamp.light.range;
    array_push(NULL, &relight->pools, (Pool){.key = key, .lamp = lamp, .rank = beyond});
}

static bool reaches_a_shutter(const Relight *relight, const Light *light) {
    for (uint32_t i = 0; i < relight->shutters.count; i++) {
        if (light_reaches(light, relight->shutters.items[i].bounds)) return true;
    }
    return false;
}

static void list_pools(Relight *relight, const RelightView *view) {
    const World *world = view->world;
    const Irradiance *irradiance = view->irradiance;
    PoolArray *pools = &relight->pools;
    Bounds lit = irradiance->lit;
    pools->count = relight->shutters.count = 0;
    for (uint32_t i = 0; i < world->lights.count; i++) {
        const CarriedLight *carried = &world->lights.items[i];
        Pose pose = actor_pose_between(actor_at(world, carried->actor.slot), view->blend);
        Grip grip = carried_grip(world, carried, pose);
        Lamp lamp = carried_lamp(irradiance->solid, carried, grip);
        carried_mind_doors(world, grip, &relight->scratch, &lamp);
        want(relight, view, carried->actor.id, lamp);
        lit = bounds_union(lit, light_bounds(&lamp.light));
    }
    if (lit.min.x <= lit.max.x) shutters_near(world, lit, &relight->scratch, &relight->shutters);
    for (uint32_t i = 0; relight->shutters.count && i < irradiance->model->lights.count; i++) {
        Lamp lamp = irradiance_lamp(irradiance, i);
        if (reaches_a_shutter(relight, &lamp.light)) want(relight, view, FIRST_BAKED + i, lamp);
    }
    if (pools->count <= MOST_POOLS) return;
    qsort(pools->items, pools->count, sizeof(Pool), by_rank);
    pools->count = MOST_POOLS;
    qsort(pools->items, pools->count, sizeof(Pool), by_key);
}

static void show(Relight *relight, const Pool *pool, int sign) {
    tally_add(&relight->tally, relight->ground.lightmap, &pool->shares, pool->shown.color, sign);
}

// Each pool takes over from its earlier self, and those that have gone leave the tally.
static void carry_over(Relight *relight) {
    uint32_t at = 0;
    for (uint32_t i = 0; i < relight->earlier.count; i++) {
        Pool *old = &relight->earlier.items[i];
        while (at < relight->pools.count && relight->pools.items[at].key < old->key) at++;
        if (at < relight->pools.count && relight->pools.items[at].key == old->key) {
            old->lamp = relight->pools.items[at].lamp;
            relight->pools.items[at] = *old;
        } else {
            show(relight, old, -1);
            pool_free(old);
        }
    }
}

// The shutters come in no set order, so their hashes are summed.
static void find_shutters(const Relight *relight, Pool *pool) {
    const Lamp *lamp = &pool->lamp;
    pool->wanted = hash_value(hash_value(HASH_START, lamp->light.position), lamp->light.range);
    pool->shutters.count = 0;
    for (uint32_t i = 0; i < relight->shutters.count; i++) {
        Shutter shutter = relight->shutters.items[i];
        if (shutter.slot == lamp->carrier || !light_reaches(&lamp->light, shutter.bounds)) continue;
        array_push(NULL, &pool->shutters, shutter);
        pool->wanted += hash_value(HASH_START, shutter.shape);
    }
}

static bool is_in_view(const RelightView *view, const Light *light) {
    return light->range > 0 && frustum_has_sphere(view->frustum, light->position, light->range);
}

// 0 if it can wait. What is out of view is cast once, so that it is there when the camera turns.
static float urgency(const RelightView *view, const Pool *pool) {
    if (pool->cast == pool->wanted) return 0;
    const Light *light = &pool->lamp.light;
    bool is_new = pool->shown.range == 0;
    float distance = vec3_distance(light->position, view->eye) / light->range;
    float urgency = (float)(pool->waited + 1) / (1 + distance);
    if (is_in_view(view, light) || is_in_view(view, &pool->shown))
        return is_new ? 20 * urgency : urgency;
    return is_new && view->texels ? urgency / 20 : 0;
}

static Pool *most_urgent(const Relight *relight) {
    Pool *most = NULL;
    for (uint32_t i = 0; i < relight->pools.count; i++) {
        Pool *pool = &relight->pools.items[i];
        if (pool->rank > (most ? most->rank : 0)) most = pool;
    }
    return most;
}

static void cast_again(Relight *relight, Pool *pool) {
    show(relight, pool, -1);
    PoolReport report = pool_cast(&relight->ground, &pool->lamp, &pool->shutters, &pool->shares);
    relight->debt += report.work;
    pool->bounds = bounds_grown(report.bounds, 2 * SURFACE_LIFT);
    pool->shown = pool->lamp.light;
    pool->cast = pool->wanted;
    pool->waited = 0;
    pool->rank = 0;
    show(relight, pool, 1);
}

// A flicker needs no rays.
static void recolor(Relight *relight, const RelightView *view, Pool *pool) {
    if (vec3_equal(pool->shown.color, pool->lamp.light.color) || !is_in_view(view, &pool->shown))
        return;
    show(relight, pool, -1);
    pool->shown.color = pool->lamp.light.color;
    show(relight, pool, 1);
}

void relight_follow(Relight *relight, const RelightView *view) {
    PoolArray spare = relight->earlier;
    relight->earlier = relight->pools;
    relight->pools = spare;
    list_pools(relight, view);
    carry_over(relight);
    for (uint32_t i = 0; i < relight->pools.count; i++) {
        Pool *pool = &relight->pools.items[i];
        find_shutters(relight, pool);
        pool->rank = urgency(view, pool);
        pool->waited += pool->cast != pool->wanted;
    }
    for (Pool *pool;
         (!view->texels || relight->debt < view->texels) && (pool = most_urgent(relight));)
        cast_again(relight, pool);
    relight->debt = view->texels && relight->debt > view->texels ? relight->debt - view->texels : 0;
    for (uint32_t i = 0; i < relight->pools.count; i++)
        recolor(relight, view, &relight->pools.items[i]);
    tally_encode(&relight->tally, relight->ground.lightmap);
}

static float brightness(Vec3 color) {
    return color.x + color.y + color.z;
}

// The sum's `towards` is weighted by brightness.
static void add_lamp(LampLight *sum, const Lamp *lamp, const Bvh *solid,
                     const ShutterArray *shutters, Vec3 point, uint32_t subject) {
    float falloff = light_falloff(&lamp->light, point);
    if (falloff == 0 || lamp_is_walled_off(lamp, solid, point, &(uint32_t){0}) ||
        shutters_hide(shutters, lamp, point, subject))
        return;
    Vec3 color = vec3_scale(lamp->light.color, falloff);
    Vec3 towards = vec3_normalized(vec3_sub(lamp->light.position, point));
    sum->color = vec3_add(sum->color, color);
    sum->towards = vec3_add_scaled(sum->towards, towards, brightness(color));
}

static bool is_shuttered(const Pool *pool, Vec3 point, uint32_t subject) {
    return pool->lamp.carrier == NO_ACTOR && light_falloff(&pool->lamp.light, point) > 0 &&
           shutters_hide(&pool->shutters, &pool->lamp, point, subject);
}

// The probes know nothing of shutters, so behind one the level's lamps are added up afresh.
LampLight relight_probe(const Relight *relight, const Irradiance *irradiance, LampLight baked,
                        Vec3 point, uint32_t subject) {
    const PoolArray *pools = &relight->pools;
    if (pools->count == 0) return baked;
    bool shuttered = false;
    for (uint32_t i = 0; !shuttered && i < pools->count; i++)
        shuttered = is_shuttered(&pools->items[i], point, subject);
    LampLight sum = {0};
    if (!shuttered)
        sum = (LampLight){baked.color, vec3_scale(baked.towards, brightness(baked.color))};
    for (uint32_t i = 0; shuttered && i < irradiance->model->lights.count; i++) {
        Lamp lamp = irradiance_lamp(irradiance, i);
        add_lamp(&sum, &lamp, irradiance->solid, &relight->shutters, point, subject);
    }
    for (uint32_t i = 0; i < pools->count && pools->items[i].key < FIRST_BAKED; i++) {
        const Pool *pool = &pools->items[i];
        add_lamp(&sum, &pool->lamp, irradiance->solid, &pool->shutters, point, subject);
    }
    return (LampLight){sum.color, vec3_scale(sum.towards, 1 / (brightness(sum.color) + 1e-6f))};
}
