#include "render/scene.h"

#include "base/random.h"
#include "sim/actor.h"
#include "sim/animation.h"
#include "sim/decals.h"
#include "sim/projectiles.h"

enum { FLASH_TICKS = 8, SPARKS = 6 };
static const Vec3 SPARK_TINT = {1, 0.62f, 0.15f};

void scene_init(Scene *scene) {
    *scene = (Scene){0};
    Color light = {0.85f, 0.85f, 0.85f, 1}, dark = {0.2f, 0.2f, 0.22f, 1};
    model_add_box(&scene->cube, (Bounds){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}}, light);
    model_add_capsule(&scene->capsule, 0.4f, 1.8f, light);
    model_add_box(&scene->capsule, (Bounds){{-0.22f, 1.38f, 0.2f}, {0.22f, 1.52f, 0.44f}},
                  dark); // shows its facing
}

void scene_free(Scene *scene) {
    model_free(&scene->cube);
    model_free(&scene->capsule);
    array_free(NULL, &scene->instances);
    array_free(NULL, &scene->joints);
    poser_free(&scene->poser);
}

Quat rotation_towards(float yaw, float pitch) {
    Quat turn = quat_from_yaw(yaw);
    float s = -sinf(radians(pitch) / 2), c = cosf(radians(pitch) / 2);
    return (Quat){turn.w * s, turn.y * c, -turn.y * s, turn.w * c};
}

static Quat rotation_along(Vec3 direction) {
    return rotation_towards(vec3_yaw(direction),
                            degrees(atan2f(direction.y, vec3_length(vec3_flat(direction)))));
}

static Instance actor_instance(const Scene *scene, const World *world, const Actor *actor,
                               float blend) {
    const Traits *traits = &actor->traits;
    Pose pose = actor_pose_between(actor, blend);
    Instance instance = {traits->model,
                         pose.position,
                         pose.rotation,
                         {traits->scale, traits->scale, traits->scale},
                         color_to_linear(traits->tint),
                         0,
                         0};
    if (!instance.model) {
        instance.model = actor_is_box(actor) ? &scene->cube : &scene->capsule;
        instance.scale = actor_is_box(actor) ? traits->box
                                             : (Vec3){traits->radius / 0.4f, traits->height / 1.8f,
                                                      traits->radius / 0.4f};
    }
    if (world->tick - actor->hurt_tick < FLASH_TICKS)
        instance.glow = 1 - (float)(world->tick - actor->hurt_tick) / FLASH_TICKS;
    instance.tint = vec3_lerp(instance.tint, (Vec3){3, 0.6f, 0.5f}, instance.glow);
    return instance;
}

static Instance projectile_instance(const Scene *scene, const Projectile *projectile, float blend) {
    Vec3 velocity = projectile->velocity;
    Quat rotation = rotation_along(velocity);
    Vec3 position = vec3_lerp(projectile->previous, projectile->position, blend);
    if (projectile->model)
        return (Instance){projectile->model, position, rotation, {1, 1, 1}, {1, 1, 1}, 0, 0};
    Vec3 size = {0.06f, 0.06f, clampf(vec3_length(velocity) * TICK_SECONDS, 0.3f, 0.8f)};
    return (Instance){
        &scene->cube, vec3_raised(position, -size.y / 2), rotation, size, SPARK_TINT, 1, 0};
}

static void add_sparks(Scene *scene, const Impact *impact, float ticks) {
    Random random = {(uint64_t)impact->tick};
    float seconds = ticks * TICK_SECONDS, size = 0.06f * (1 - ticks / IMPACT_TICKS);
    for (int i = 0; i < SPARKS; i++) {
        Vec3 scatter = {random_between(&random, -1, 1), random_between(&random, -1, 1),
                        random_between(&random, -1, 1)};
        Vec3 position =
            vec3_add_scaled(impact->position, vec3_add(impact->normal, scatter), 2 * seconds);
        position.y -= GRAVITY * seconds * seconds / 2;
        array_push(
            NULL, &scene->instances,
            (Instance){&scene->cube, position, {.w = 1}, {size, size, size}, SPARK_TINT, 1, 0});
    }
}

// Adds the actor in its pose, and what is attached to it.
static void add_actor(Scene *scene, const Actor *actor, Instance instance, float blend) {
    const Model *model = actor->traits.model;
    const Affine *pose = model && (model->joints.count || actor->animator)
                             ? animation_pose(&scene->poser, actor, (1 - blend) * TICK_SECONDS)
                             : NULL;
    if (pose && model->joints.count) instance.joints = (float)scene->joints.count + 1;
    for (uint32_t i = 0; pose && i < model->joints.count; i++) {
        array_push(
            NULL, &scene->joints,
            affine_after(&pose[model->joints.items[i].node], &model->joints.items[i].to_node));
    }
    array_push(NULL, &scene->instances, instance);
    for (int i = 0; pose && actor->animator && i < actor->animator->attachment_count; i++) {
        const Attachment *attachment = &actor->animator->attachments[i];
        instance.model = attachment->model;
        instance.joints = (float)scene->joints.count + 1;
        for (uint32_t k = 0; k == 0 || k < instance.model->joints.count; k++)
            array_push(NULL, &scene->joints, pose[attachment->node]);
        array_push(NULL, &scene->instances, instance);
    }
}

static void add_decal(Scene *scene, const World *world, const Decal *decal, float blend) {
    const Actor *actor = actor_find(world, decal->actor);
    Pose pose = actor ? actor_pose_between(actor, blend) : (Pose){0};
    Vec3 position, normal, size = {decal->size, decal->size, 0.01f};
    if (!decal_locate(world, decal, actor ? &pose : NULL, &position, &normal)) return;
    Quat rotation = rotation_along(normal);
    position = vec3_add(position, quat_rotate(rotation, (Vec3){0, -size.y / 2, 0}));
    array_push(
        NULL, &scene->instances,
        (Instance){&scene->cube, position, rotation, size, color_to_linear(decal->color), 0, 0});
}

static bool is_inside(const Camera *camera, uint32_t id) {
    return id && id == camera->follow.id && camera->distance == 0;
}

void scene_gather(Scene *scene, const World *world, const Camera *camera, float blend) {
    scene->instances.count = scene->joints.count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (!actor->id || actor->traits.tint.a == 0 || is_inside(camera, actor->id)) continue;
        add_actor(scene, actor, actor_instance(scene, world, actor, blend), blend);
    }
    for (uint32_t i = 0; i < world->decals.count; i++) {
        if (!is_inside(camera, world->decals.items[i].actor.id))
            add_decal(scene, world, &world->decals.items[i], blend);
    }
    for (uint32_t i = 0; i < world->projectiles.count; i++) {
        array_push(NULL, &scene->instances,
                   projectile_instance(scene, &world->projectiles.items[i], blend));
    }
    for (uint32_t i = 0; i < world->impacts.count; i++) {
        const Impact *impact = &world->impacts.items[i];
        if (!is_inside(camera, impact->victim.id))
            add_sparks(scene, impact, (float)(world->tick - impact->tick) + blend);
    }
}
