#include "render/scene/scene.h"

#include "math/rotations.h"
#include "render/scene/lamps.h"
#include "sim/actor/actor.h"
#include "sim/animation/hidden_nodes.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/animation/sockets.h"

#include <string.h>

// A rank says how small something looks: 0 for 1,024 pixels or more, and then about half as long
// for every two. From COARSE_RANK on, every two ranks take the next level of detail. A crowd that
// would be over the preset's triangles is treated as up to MOST_SQUEEZE ranks smaller.
enum { RANKS = 24, COARSE_RANK = 10, MOST_SQUEEZE = 6, HURT_TICKS = 8, LOOK_AHEAD = 8 };
enum { MOST_SHARED_JOINTS = 1 << 16 };
static const Vec3 HURT_COLOR = {1, 0.32f, 0.22f};

// An actor that some pass can see, or that carries a light.
typedef struct VisibleActor {
    uint32_t slot, batch;
    uint8_t passes, rank;
    bool limp;  // it can share no pose
    float fade; // what its tint lacks of full opacity
} VisibleActor;

// How many copies of a model there are at each rank.
typedef struct Tally {
    uint32_t copies[RANKS];
} Tally;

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
    batches_free(&scene->batches);
    poses_free(&scene->poses);
    array_free(NULL, &scene->weights);
    array_free(NULL, &scene->hidings);
    array_free(NULL, &scene->visible);
    array_free(NULL, &scene->tallies);
    array_free(NULL, &scene->showings);
    array_free(NULL, &scene->blended);
    array_free(NULL, &scene->sprites);
}

static Batch *batch_at(const Scene *scene, uint32_t number) {
    return &scene->batches.all.items[number];
}

static float importance(const RenderContext *context, const Light *light) {
    float distance = vec3_distance(light->position, context->viewpoint->eye) / light->range;
    return (light->color.x + light->color.y + light->color.z) / (1 + distance * distance);
}

void scene_add_light(Scene *scene, const RenderContext *context, Light light) {
    if (light.range < 0.01f ||
        !frustum_has_sphere(&context->frusta[PASS_EYE], light.position, light.range))
        return;
    uint32_t at = scene->light_count, most = context->preset->lights;
    float own = importance(context, &light);
    for (; at > 0 && importance(context, &scene->lights[at - 1]) < own; at--) {
        if (at < most) scene->lights[at] = scene->lights[at - 1];
    }
    if (at < most) scene->lights[at] = light;
    if (scene->light_count < most) scene->light_count++;
}

static float largest(Vec3 v) {
    return maxf(v.x, maxf(v.y, v.z));
}

// A bit for each.
static unsigned passes_seeing(const RenderContext *context, Vec3 center, float radius) {
    unsigned passes = 0;
    for (int pass = PASS_EYE; pass < PASS_SHADOW + context->preset->cascades - 1; pass++)
        passes |= (unsigned)frustum_has_sphere(&context->frusta[pass], center, radius) << pass;
    return passes;
}

__attribute__((cold)) static void add_blended(Scene *scene, BlendedCopy copy, unsigned passes) {
    copy.held = passes >> PASS_HELD & 1;
    if (copy.held || passes >> PASS_EYE & 1) array_push(NULL, &scene->blended, copy);
}

static void add_copy(Scene *scene, uint32_t number, int detail, const Instance *instance,
                     unsigned passes, float fade) {
    if (!passes) return;
    uint32_t drawn =
        detail ? batches_at_detail(&scene->batches, number, detail, instance->hiding) : number;
    if (fade > 0 || batch_at(scene, number)->blends) {
        add_blended(scene, (BlendedCopy){.instance = *instance, .batch = drawn, .fade = fade},
                    passes);
        if (fade > 0) return;
    }
    for (InstanceArray *copies = batch_at(scene, drawn)->copies; passes; copies++, passes >>= 1) {
        if (passes & 1) array_push(NULL, copies, *instance);
    }
}

// `socket` is what carries the model within the instance, if anything does.
static void add_lights(Scene *scene, const RenderContext *context, const Model *model,
                       const Instance *instance, const Affine *socket) {
    for (uint32_t i = 0; i < model->lights.count; i++) {
        Light light = model->lights.items[i];
        light.position = instance_point(instance, socket ? affine_point(socket, light.position)
                                                         : light.position);
        scene_add_light(scene, context, light);
    }
}

// Gives the copy its actor's hidden nodes and morph weights. Past the weights that the graphics
// card can hold, a model stays as it rests.
static void shape_copy(Scene *scene, const RenderContext *context, const Actor *actor,
                       uint32_t batch, float ago, Instance *instance) {
    if (actor_hidden(actor)) {
        array_push(NULL, &scene->hidings, actor_hidden(actor));
        instance->hiding = scene->hidings.count;
    }
    if (!batch_at(scene, batch)->morphs ||
        scene->weights.count + actor->traits.model->morphs.count > context->preset->joints)
        return;
    instance->weights = (float)scene->weights.count + 1;
    weights_add(&scene->weights, actor, ago);
}

// With what is attached to it. `joint` is where its pose starts.
static void add_posed(Scene *scene, const RenderContext *context, const Actor *actor,
                      Instance instance, VisibleActor seen, int detail, uint32_t joint) {
    const Model *model = actor->traits.model;
    // Past the joints that the graphics card can hold, a model stands as it was made.
    uint32_t most = context->preset->joints;
    instance.joints =
        model->joints.count && joint + model->joints.count <= most ? (float)joint + 1 : 0;
    add_copy(scene, seen.batch, detail, &instance, seen.passes, seen.fade);
    add_lights(scene, context, model, &instance, NULL);
    joint += model->joints.count;
    instance.weights = 0;
    instance.hiding = 0;
    for (int i = 0; actor->animator && i < actor->animator->attachment_count; i++) {
        model = actor->animator->attachments[i].model;
        uint32_t count = model->joints.count ? model->joints.count : 1;
        if (joint + count > most) return;
        instance.joints = (float)joint + 1;
        joint += count;
        if (actor_hides(actor, actor->animator->attachments[i].node)) continue;
        add_copy(scene, batches_find(&scene->batches, model), detail, &instance, seen.passes,
                 seen.fade);
        add_lights(scene, context, model, &instance, &scene->poses.joints.items[joint - count]);
    }
}

void scene_add_model(Scene *scene, const RenderContext *context, const Model *model,
                     Instance instance) {
    VisibleActor seen = {.batch = batches_find(&scene->batches, model)};
    float radius = batch_at(scene, seen.batch)->radius * largest(instance.scale);
    seen.passes = (uint8_t)passes_seeing(context, instance.position, radius);
    if (seen.passes >> PASS_EYE & 1) instance.lamps = lamps_at(context, instance.position);
    Actor actor = {.traits.model = model};
    add_posed(scene, context, &actor, instance, seen, 0,
              poses_own(&scene->poses, &scene->batches, &actor, 0));
}

float effect_progress(const RenderContext *context, const Effect *effect) {
    if (effect->lifetime <= 0 || effect->tick > context->world->tick) return -1;
    return ((float)(context->world->tick - effect->tick) + context->blend) * TICK_SECONDS /
           maxf(effect->lifetime, 1.5f * TICK_SECONDS);
}

static void note_flashes(Scene *scene, const RenderContext *context, const EffectArray *effects) {
    for (uint32_t i = 0; i < effects->count; i++) {
        const Effect *effect = &effects->items[i];
        float progress = effect_progress(context, effect);
        if (effect->kind == EFFECT_FLASH && progress >= 0 && progress < 1 &&
            actor_find(context->world, effect->actor))
            scene->showings.items[effect->actor.slot].flash = effect;
    }
}

// Within half a percent of `color_to_linear`, which is too slow for a crowd.
static float quick_linear(float part) {
    return part * (part * (part * 0.305306f + 0.682171f) + 0.012523f);
}

static void color_actor(const RenderContext *context, const Actor *actor, const Effect *flash,
                        Instance *instance) {
    Color tint = actor->traits.tint;
    instance->tint = (Vec3){quick_linear(tint.r), quick_linear(tint.g), quick_linear(tint.b)};
    int64_t since_hurt = context->world->tick - actor->hurt_tick;
    if (flash) {
        float left = 1 - effect_progress(context, flash);
        instance->flash = color_to_linear(flash->color);
        instance->flash_amount = 0.8f * flash->color.a * left * left;
    } else if (since_hurt < HURT_TICKS) {
        instance->flash = HURT_COLOR;
        instance->flash_amount = 0.7f * (1 - (float)since_hurt / HURT_TICKS);
    }
}

static const Model *model_of(const Scene *scene, const Actor *actor) {
    return actor->traits.model   ? actor->traits.model
           : actor_is_box(actor) ? &scene->cube
                                 : &scene->capsule;
}

static Vec3 scale_of(const Actor *actor) {
    const Traits *traits = &actor->traits;
    if (traits->model) return (Vec3){traits->scale, traits->scale, traits->scale};
    return actor_is_box(actor)
               ? traits->box
               : (Vec3){traits->radius / 0.4f, traits->height / 1.8f, traits->radius / 0.4f};
}

// A float's top bits count half-octaves.
static uint8_t rank_of(const Viewpoint *viewpoint, Vec3 position, float size) {
    float pixel = 2 * viewpoint->half_height * vec3_distance(position, viewpoint->eye) /
                  (float)viewpoint->height;
    float smallness = clampf(1024 * pixel / maxf(size, 1e-9f), 1, 1 << (RANKS - 1) / 2);
    uint32_t bits;
    memcpy(&bits, &smallness, sizeof bits);
    return (uint8_t)((bits >> 22) - 2 * 127);
}

static void note_visible_actor(Scene *scene, const RenderContext *context, uint32_t slot) {
    const Actor *actor = actor_at(context->world, slot);
    const Model *model = model_of(scene, actor);
    VisibleActor seen = {.slot = slot,
                         .batch = batches_find(&scene->batches, model),
                         .fade = 1 - actor->traits.tint.a};
    bool shines = model->lights.count > 0;
    float attached = 0, scale = largest(scale_of(actor));
    for (int i = 0; actor->animator && i < actor->animator->attachment_count; i++) {
        model = actor->animator->attachments[i].model;
        float radius = batch_at(scene, batches_find(&scene->batches, model))->radius;
        attached = maxf(attached, attachment_reach(actor->animator, i, radius));
        shines = shines || model->lights.count;
    }
    const Batch *batch = batch_at(scene, seen.batch);
    Vec3 position = vec3_lerp(actor->previous.position, actor->pose.position, context->blend);
    if (!camera_is_inside(&context->frame->camera, actor->id))
        seen.passes = (uint8_t)passes_seeing(context, position, (batch->radius + attached) * scale);
    if (!seen.passes && !shines) return;
    seen.rank = rank_of(context->viewpoint, position, batch->size * scale);
    seen.limp = actor_ragdoll(actor) != NULL;
    array_push(NULL, &scene->visible, seen);
    while (scene->tallies.count <= seen.batch) array_push(NULL, &scene->tallies, (Tally){{0}});
    scene->tallies.items[seen.batch].copies[seen.rank]++;
}

static int detail_at(int rank) {
    int detail = rank < COARSE_RANK ? 0 : 1 + (rank - COARSE_RANK) / 2;
    return detail < DETAILS ? detail : DETAILS - 1;
}

static uint64_t triangles_at(Scene *scene, int squeeze) {
    uint64_t triangles = 0;
    for (uint32_t number = 0; number < scene->tallies.count; number++) {
        for (int rank = 0; rank < RANKS; rank++) {
            uint64_t copies = scene->tallies.items[number].copies[rank];
            if (copies == 0) continue;
            uint32_t drawn =
                batches_at_detail(&scene->batches, number, detail_at(rank + squeeze), false);
            triangles += copies * batch_at(scene, drawn)->model->indices.count / 3;
        }
    }
    return triangles;
}

// The first rank at which there are too many for each to have a pose of its own.
static int first_crowded_rank(const Scene *scene, uint32_t most) {
    int rank = 0;
    for (uint32_t count = 0; rank < RANKS; rank++) {
        for (uint32_t number = 0; number < scene->tallies.count; number++)
            count += scene->tallies.items[number].copies[rank];
        if (count > most) break;
    }
    return rank;
}

static void add_visible_actor(Scene *scene, const RenderContext *context, VisibleActor seen,
                              int detail, bool crowded) {
    const Actor *actor = actor_at(context->world, seen.slot);
    Pose pose = actor_pose_between(actor, context->blend);
    Instance instance = {
        .position = pose.position, .rotation = pose.rotation, .scale = scale_of(actor)};
    if (seen.passes >> PASS_EYE & 1) {
        Showing *showing = &scene->showings.items[seen.slot];
        instance.lamps = lamps_on_actor(context, seen.slot, pose, crowded);
        color_actor(context, actor, showing->flash, &instance);
        showing->batch = seen.batch;
        showing->stands_out = !crowded && !actor_hides(actor, 0);
        if (seen.fade == 0 && batches_at_detail(&scene->batches, seen.batch, detail,
                                                actor_hidden(actor)) == seen.batch)
            showing->copy = batch_at(scene, seen.batch)->copies[PASS_EYE].count + 1;
    }
    if (!actor->traits.model) {
        add_copy(scene, seen.batch, detail, &instance, seen.passes, seen.fade);
        return;
    }
    float ago = (1 - context->blend) * TICK_SECONDS;
    uint32_t joint =
        (crowded ? poses_shared : poses_own)(&scene->poses, &scene->batches, actor, ago);
    shape_copy(scene, context, actor, seen.batch, ago, &instance);
    add_posed(scene, context, actor, instance, seen, detail, joint);
}

static void add_visible_actors(Scene *scene, const RenderContext *context) {
    const Preset *preset = context->preset;
    int squeeze = 0, crowded_rank = first_crowded_rank(scene, preset->own_poses);
    while (squeeze < MOST_SQUEEZE && triangles_at(scene, squeeze) > preset->actor_triangles)
        squeeze++;
    for (int crowded = 1; crowded >= 0; crowded--) {
        for (uint32_t i = 0; i < scene->visible.count; i++) {
            VisibleActor seen = scene->visible.items[i];
            if ((seen.rank >= crowded_rank && !seen.limp) != crowded) continue;
            if (crowded && !preset->crowd_shadows) seen.passes &= 1U << PASS_EYE;
            add_visible_actor(scene, context, seen, detail_at(seen.rank + squeeze), crowded);
        }
    }
}

static void add_held(Scene *scene, const RenderContext *context, const Held *held) {
    const Camera *camera = &context->frame->camera;
    Vec3 eye = context->viewpoint->eye, tint = color_to_linear(held->tint);
    Quat look = rotation_towards(camera->yaw, camera->pitch, camera->roll);
    Instance instance = {.position = vec3_add(eye, quat_rotate(look, held->pose.position)),
                         .rotation = quat_after(look, held->pose.rotation),
                         .scale = {held->scale, held->scale, held->scale},
                         .tint = tint,
                         .flash = tint,
                         .flash_amount = held->glow,
                         .lamps = lamps_at(context, eye)};
    Animator animator = held->animator;
    Actor actor = {.animator = &animator, .traits.model = held->model};
    VisibleActor seen = {.batch = batches_find(&scene->batches, held->model),
                         .passes = 1U << PASS_HELD,
                         .fade = 1 - held->tint.a};
    shape_copy(scene, context, &actor, seen.batch, 0, &instance);
    add_posed(scene, context, &actor, instance, seen, 0,
              poses_own(&scene->poses, &scene->batches, &actor, 0));
}

void scene_gather(Scene *scene, const RenderContext *context) {
    const World *world = context->world;
    scene->sprites.count = scene->particles = scene->light_count = 0;
    scene->visible.count = scene->tallies.count = scene->blended.count = 0;
    scene->weights.count = scene->hidings.count = 0;
    batches_begin(&scene->batches);
    scene->batches.poser.world = world;
    uint32_t most_kept = context->preset->joints / 2;
    poses_begin(&scene->poses, &scene->batches,
                most_kept < MOST_SHARED_JOINTS ? most_kept : MOST_SHARED_JOINTS);
    array_resize(NULL, &scene->showings, world->actors.count);
    memset(scene->showings.items, 0, world->actors.count * sizeof(Showing));
    note_flashes(scene, context, &world->effects);
    note_flashes(scene, context, &context->frame->effects);
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = actor_at(world, slot);
        // Each actor's animator lies apart from the rest, and waiting for it would be most of the
        // cost.
        const Animator *soon =
            slot + LOOK_AHEAD < world->actors.count ? actor[LOOK_AHEAD].animator : NULL;
        if (soon) __builtin_prefetch(soon);
        if (soon) __builtin_prefetch(&soon->attachment_count);
        if (actor->id && actor->traits.tint.a > 0) note_visible_actor(scene, context, slot);
    }
    add_visible_actors(scene, context);
    for (uint32_t i = 0; i < context->frame->held.count; i++)
        add_held(scene, context, &context->frame->held.items[i]);
}
