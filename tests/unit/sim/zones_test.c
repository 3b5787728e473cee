// Hit zones against the triangles that are drawn, in the same pose.
#include "base/heap.h"
#include "base/random.h"
#include "content/model/skin.h"
#include "sim/actor/actor.h"
#include "sim/actor_lifecycle.h"
#include "sim/animation/animation.h"
#include "sim/query/query.h"
#include "sim/query/zones.h"
#include "sim/world.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>

enum { POSES = 6, RAYS = 200 };

typedef struct {
    int both, only_drawn, only_zones;
} Tally;

// In the world.
static Vec3 *drawn_vertices(World *world, const Actor *actor, Bounds *bounds) {
    const Model *model = actor->traits.model;
    const Affine *pose = animation_pose(&world->resources->poser, actor, 0);
    Affine *joints = heap_alloc(model->joints.count, sizeof *joints);
    for (uint32_t i = 0; i < model->joints.count; i++)
        joints[i] =
            affine_after(&pose[model->joints.items[i].node], &model->joints.items[i].to_node);
    Vec3 *points = heap_alloc(model->vertices.count, sizeof *points);
    *bounds = bounds_empty();
    for (uint32_t i = 0; i < model->vertices.count; i++) {
        Vec3 local = vertex_skinned(&model->vertices.items[i], joints).position;
        points[i] = actor_point(actor, vec3_scale(local, actor->traits.scale));
        *bounds = bounds_with(*bounds, points[i]);
    }
    free(joints);
    return points;
}

static bool hits_triangles(const Model *model, const Vec3 *points, Ray ray) {
    Cast cast = cast_begin(ray);
    for (uint32_t i = 0; i < model->indices.count; i += 3) {
        const uint32_t *at = &model->indices.items[i];
        if (cast_triangle(&cast, &(Triangle){points[at[0]], points[at[1]], points[at[2]]}))
            return true;
    }
    return false;
}

static void shoot(World *world, const Actor *actor, Random *random, Tally *tally) {
    Bounds box;
    Vec3 *points = drawn_vertices(world, actor, &box);
    for (int i = 0; i < RAYS; i++) {
        Vec3 aim = {random_between(random, box.min.x, box.max.x),
                    random_between(random, box.min.y, box.max.y),
                    random_between(random, box.min.z, box.max.z)};
        Vec3 way = vec3_raised(yaw_forward(random_between(random, 0, 360)),
                               random_between(random, -0.3f, 0.3f));
        Ray ray = {vec3_add_scaled(aim, way, -9), vec3_add_scaled(aim, way, 9), 0};
        bool drawn = hits_triangles(actor->traits.model, points, ray);
        bool zoned = query_ray(world, ray, (RayOptions){0}, &(RayHit){0}, &(ActorRef){0});
        tally->both += drawn && zoned;
        tally->only_drawn += drawn && !zoned;
        tally->only_zones += zoned && !drawn;
    }
    free(points);
}

static void think(void *world) {
    ((World *)world)->events.count = 0;
}

static void compare(const char *relative, float scale) {
    char path[PATH_SIZE];
    Error error;
    if (!files_absolute(relative, path, &error) || files_kind(path) == FILE_MISSING) skip();
    World *world = world_create(1, &error);
    world->hooks = (WorldHooks){.context = world, .think = think};
    const Model *model = model_cache_get(&world->resources->models, path, &error);
    assert_non_null(model);
    Traits traits = {.movement = MOVEMENT_NONE,
                     .radius = 0.1f,
                     .height = 0.3f,
                     .solid = true,
                     .team = 1,
                     .model = model,
                     .scale = scale};
    uint32_t slot = actor_spawn(world, &traits, (Vec3){3, 1, -7}, 50).slot;
    zones_set(world, slot, &(Zone){0}, 0);
    Random random = {1};
    Tally tally = {0};
    for (int i = 0; i < POSES; i++) {
        const Clip *clip = &model->clips.items[random_up_to(&random, model->clips.count - 1)];
        animation_play(world, slot, &(PlayRequest){.clip = clip, .loop = true, .speed = 1});
        for (int tick = 0; tick < 20; tick++) world_tick(world);
        shoot(world, actor_at(world, slot), &random, &tally);
    }
    assert_true(tally.both > POSES * RAYS / 5);
    assert_in_range(tally.only_drawn, 0, tally.both / 100);
    assert_in_range(tally.only_zones, 0, tally.both / 3);
    world_destroy(world);
}

TEST(zones_match_the_picture_of_our_models) {
    compare("assets/models/knight.glb", 1);
    compare("assets/models/scorpion.glb", 1.5f);
}

TEST(zones_match_the_picture_of_third_party_models) {
    static const struct {
        const char *name;
        float scale;
    } MODELS[] = {
        {"Fox", 0.0125f}, {"CesiumMan", 1.2f}, {"Knight", 0.75f}, {"human-base-animations", 1}};
    const char *folder = getenv("AGGRO_TEST_DATA");
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/models/%s.glb", folder ? folder : "../shared/data",
                 MODELS[i].name);
        compare(path, MODELS[i].scale);
    }
}

SUITE(zones, cmocka_unit_test(zones_match_the_picture_of_our_models),
      cmocka_unit_test(zones_match_the_picture_of_third_party_models));
