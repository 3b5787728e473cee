#include "render/scene/scene.h"

#include "sim/actor/actor.h"
#include "sim/actor/hidden_nodes.h"
#include "sim/actor/ragdoll_pose.h"
#include "sim/actor/sockets.h"

#include <string.h>

// A rank says how small something looks: 0 for 1,024 pixels or more, and then about half as long
// for every two. From COARSE_RANK on, every two ranks take the next stand-in. A crowd that would be
// over the preset's triangles is treated as up to MOST_SQUEEZE ranks smaller.
enum { RANKS = 24, COARSE_RANK = 10, MOST_SQUEEZE = 6, HURT_TICKS = 8, LOOK_AHEAD = 8 };
enum { MOST_SHARED_JOINTS = 1 << 16 };
static const Vec3 HURT_COLOR = {1, 0.32f, 0.22f};

// An actor that some pass can see, or that carries a light.
typedef struct Figure {
    uint32_t slot, batch;
    uint8_t passes, rank;
    bool limp;  // it can share no pose
    float fade; // what its tint lacks of full opacity
} Figure;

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
    array_free(NULL, &scene->figures);
    array_free(NULL, &scene->tallies);
    array_free(NULL, &scene->showings);
    array_free(NULL, &scene->veils);
    array_free(NULL, &scene->sprites);
}

static Batch *batch_at(const Scene *scene, uint32_t number) {
    return &scene->batches.all.items[number];
}

static float importance(const Outlook *outlook, const Light *light) {
    float distance = vec3_distance(light->position, outlook->viewpoint->eye) / light->range;
    return (light->color.x + light->color.y + light->color.z) / (1 + distance * distance);
}

void scene_add_light(Scene *scene, const Outlook *outlook, Light light) {
    if (light.range < 0.01f ||
        !frustum_has_sphere(&outlook->frusta[PASS_EYE], light.position, light.range))
        return;
    uint32_t at = scene->light_count, most = outlook->preset->lights;
    float own = importance(outlook, &light);
    for (; at > 0 && importance(outlook, &scene->lights[at - 1]) < own; at--) {
        if (at < most) scene->lights[at] = scene->lights[at - 1];
    }
    if (at < most) scene->lights[at] = light;
    if (scene->light_count < most) scene->light_count++;
}

static float largest(Vec3 v) {
    return maxf(v.x, maxf(v.y, v.z));
}

// A bit for each.
static unsigned passes_seeing(const Outlook *outlook, Vec3 center, float radius) {
    unsigned passes = 0;
    for (int pass = PASS_EYE; pass < PASS_SHADOW + outlook->preset->cascades - 1; pass++)
        passes |= (unsigned)frustum_has_sphere(&outlook->frusta[pass], center, radius) << pass;
    return passes;
}

__attribute__((cold)) static void add_veil(Scene *scene, Veil veil, unsigned passes) {
    veil.held = passes >> PASS_HELD & 1;
    if (veil.held || passes >> PASS_EYE & 1) array_push(NULL, &scene->veils, veil);
}

static void add_copy(Scene *scene, uint32_t number, int detail, const Instance *instance,
                     unsigned passes, float fade) {
    if (!passes) return;
    uint32_t drawn =
        detail ? batches_at_detail(&scene->batches, number, detail, instance->hiding) : number;
    if (fade > 0 || batch_at(scene, number)->blends) {
        add_veil(scene, (Veil){.instance = *instance, .batch = drawn, .fade = fade}, passes);
        if (fade > 0) return;
    }
    for (InstanceArray *copies = batch_at(scene, drawn)->copies; passes; copies++, passes >>= 1) {
        if (passes & 1) array_push(NULL, copies, *instance);
    }
}

// `socket` is what carries the model within the instance, if anything does.
static void add_lights(Scene *scene, const Outlook *outlook, const Model *model,
                       const Instance *instance, const Affine *socket) {
    for (uint32_t i = 0; i < model->lights.count; i++) {
        Light light = model->lights.items[i];
        light.position = instance_point(instance, socket ? affine_point(socket, light.position)
                                                         : light.position);
        scene_add_light(scene, outlook, light);
    }
}

// Gives the copy its actor's hidden nodes and morph weights. Past the weights that the graphics
// card can hold, a model stays as it rests.
static void shape_copy(Scene *scene, const Outlook *outlook, const Actor *actor, uint32_t batch,
                       float ago, Instance *instance) {
    if (actor_hidden(actor)) {
        array_push(NULL, &scene->hidings, actor_hidden(actor));
        instance->hiding = scene->hidings.count;
    }
    if (!batch_at(scene, batch)->morphs ||
        scene->weights.count + actor->traits.model->morphs.count > outlook->preset->joints)
        return;
    instance->weights = (float)scene->weights.count + 1;
    weights_add(&scene->weights, actor, ago);
}

// With what is attached to it. `joint` is where its pose starts.
static void add_posed(Scene *scene, const Outlook *outlook, const Actor *actor, Instance instance,
                      Figure figure, int detail, uint32_t joint) {
    const Model *model = actor->traits.model;
    // Past the joints that the graphics card can hold, a model stands as it was made.
    uint32_t most = outlook->preset->joints;
    instance.joints =
        model->joints.count && joint + model->joints.count <= most ? (float)joint + 1 : 0;
    add_copy(scene, figure.batch, detail, &instance, figure.passes, figure.fade);
    add_lights(scene, outlook, model, &instance, NULL);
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
        add_copy(scene, batches_find(&scene->batches, model), detail, &instance, figure.passes,
                 figure.fade);
        add_lights(scene, outlook, model, &instance, &scene->poses.joints.items[joint - count]);
    }
}

void scene_add_model(Scene *scene, const Outlook *outlook, const Model *model, Instance instance) {
    Figure figure = {.batch = batches_find(&scene->batches, model)};
    float radius = batch_at(scene, figure.batch)->radius * largest(instance.scale);
    figure.passes = (uint8_t)passes_seeing(outlook, instance.position, radius);
    if (figure.passes >> PASS_EYE & 1)
        instance.lamps = irradiance_probe(outlook->irradiance, instance.position);
    Actor actor = {.traits.model = model};
    add_posed(scene, outlook, &actor, instance, figure, 0,
              poses_own(&scene->poses, &scene->batches, &actor, 0));
}

float effect_progress(const Outlook *outlook, const Effect *effect) {
    if (effect->lifetime <= 0 || effect->tick > outlook->world->tick) return -1;
    return ((float)(outlook->world->tick - effect->tick) + outlook->blend) * TICK_SECONDS /
           maxf(effect->lifetime, 1.5f * TICK_SECONDS);
}

static void note_flashes(Scene *scene, const Outlook *outlook, const EffectArray *effects) {
    for (uint32_t i = 0; i < effects->count; i++) {
        const Effect *effect = &effects->items[i];
        float progress = effect_progress(outlook, effect);
        if (effect->kind == EFFECT_FLASH && progress >= 0 && progress < 1 &&
            actor_find(outlook->world, effect->actor))
            scene->showings.items[effect->actor.slot].flash = effect;
    }
}

// Within half a percent of `color_to_linear`, which is too slow for a crowd.
static float quick_linear(float part) {
    return part * (part * (part * 0.305306f + 0.682171f) + 0.012523f);
}

static void color_actor(const Outlook *outlook, const Actor *actor, const Effect *flash,
                        Instance *instance) {
    Color tint = actor->traits.tint;
    instance->tint = (Vec3){quick_linear(tint.r), quick_linear(tint.g), quick_linear(tint.b)};
    int64_t since_hurt = outlook->world->tick - actor->hurt_tick;
    if (flash) {
        float left = 1 - effect_progress(outlook, flash);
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

static void note_figure(Scene *scene, const Outlook *outlook, uint32_t slot) {
    const Actor *actor = actor_at(outlook->world, slot);
    const Model *model = model_of(scene, actor);
    Figure figure = {.slot = slot,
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
    const Batch *batch = batch_at(scene, figure.batch);
    Vec3 position = vec3_lerp(actor->previous.position, actor->pose.position, outlook->blend);
    if (!camera_is_inside(&outlook->frame->camera, actor->id))
        figure.passes =
            (uint8_t)passes_seeing(outlook, position, (batch->radius + attached) * scale);
    if (!figure.passes && !shines) return;
    figure.rank = rank_of(outlook->viewpoint, position, batch->size * scale);
    figure.limp = actor_ragdoll(actor) != NULL;
    array_push(NULL, &scene->figures, figure);
    while (scene->tallies.count <= figure.batch) array_push(NULL, &scene->tallies, (Tally){{0}});
    scene->tallies.items[figure.batch].copies[figure.rank]++;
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

static void add_figure(Scene *scene, const Outlook *outlook, Figure figure, int detail,
                       bool crowded) {
    const Actor *actor = actor_at(outlook->world, figure.slot);
    Pose pose = actor_pose_between(actor, outlook->blend);
    Instance instance = {
        .position = pose.position, .rotation = pose.rotation, .scale = scale_of(actor)};
    if (figure.passes >> PASS_EYE & 1) {
        Showing *showing = &scene->showings.items[figure.slot];
        Vec3 middle = vec3_raised(pose.position, maxf(actor->traits.height / 2, 0.5f));
        instance.lamps = crowded ? irradiance_nearest(outlook->irradiance, middle)
                                 : irradiance_probe(outlook->irradiance, middle);
        color_actor(outlook, actor, showing->flash, &instance);
        showing->batch = figure.batch;
        showing->stands_out = !crowded && !actor_hides(actor, 0);
        if (figure.fade == 0 && batches_at_detail(&scene->batches, figure.batch, detail,
                                                  actor_hidden(actor)) == figure.batch)
            showing->copy = batch_at(scene, figure.batch)->copies[PASS_EYE].count + 1;
    }
    if (!actor->traits.model) {
        add_copy(scene, figure.batch, detail, &instance, figure.passes, figure.fade);
        return;
    }
    float ago = (1 - outlook->blend) * TICK_SECONDS;
    uint32_t joint =
        (crowded ? poses_shared : poses_own)(&scene->poses, &scene->batches, actor, ago);
    shape_copy(scene, outlook, actor, figure.batch, ago, &instance);
    add_posed(scene, outlook, actor, instance, figure, detail, joint);
}

static void add_figures(Scene *scene, const Outlook *outlook) {
    const Preset *preset = outlook->preset;
    int squeeze = 0, crowded_rank = first_crowded_rank(scene, preset->own_poses);
    while (squeeze < MOST_SQUEEZE && triangles_at(scene, squeeze) > preset->actor_triangles)
        squeeze++;
    for (int crowded = 1; crowded >= 0; crowded--) {
        for (uint32_t i = 0; i < scene->figures.count; i++) {
            Figure figure = scene->figures.items[i];
            if ((figure.rank >= crowded_rank && !figure.limp) != crowded) continue;
            if (crowded && !preset->crowd_shadows) figure.passes &= 1U << PASS_EYE;
            add_figure(scene, outlook, figure, detail_at(figure.rank + squeeze), crowded);
        }
    }
}

static void add_held(Scene *scene, const Outlook *outlook, const Held *held) {
    const Camera *camera = &outlook->frame->camera;
    Vec3 eye = outlook->viewpoint->eye, tint = color_to_linear(held->tint);
    Quat look = rotation_towards(camera->yaw, camera->pitch, camera->roll);
    Instance instance = {.position = vec3_add(eye, quat_rotate(look, held->pose.position)),
                         .rotation = rotation_after(look, held->pose.rotation),
                         .scale = {held->scale, held->scale, held->scale},
                         .tint = tint,
                         .flash = tint,
                         .flash_amount = held->glow,
                         .lamps = irradiance_probe(outlook->irradiance, eye)};
    Animator animator = held->animator;
    Actor actor = {.animator = &animator, .traits.model = held->model};
    Figure figure = {.batch = batches_find(&scene->batches, held->model),
                     .passes = 1U << PASS_HELD,
                     .fade = 1 - held->tint.a};
    shape_copy(scene, outlook, &actor, figure.batch, 0, &instance);
    add_posed(scene, outlook, &actor, instance, figure, 0,
              poses_own(&scene->poses, &scene->batches, &actor, 0));
}

void scene_gather(Scene *scene, const Outlook *outlook) {
    const World *world = outlook->world;
    scene->sprites.count = scene->particles = scene->light_count = 0;
    scene->figures.count = scene->tallies.count = scene->veils.count = 0;
    scene->weights.count = scene->hidings.count = 0;
    batches_begin(&scene->batches);
    scene->batches.poser.world = world;
    uint32_t most_kept = outlook->preset->joints / 2;
    poses_begin(&scene->poses, &scene->batches,
                most_kept < MOST_SHARED_JOINTS ? most_kept : MOST_SHARED_JOINTS);
    array_resize(NULL, &scene->showings, world->actors.count);
    memset(scene->showings.items, 0, world->actors.count * sizeof(Showing));
    note_flashes(scene, outlook, &world->effects);
    note_flashes(scene, outlook, &outlook->frame->effects);
    for (uint32_t slot = 0; slot < world->actors.count; slot++) {
        const Actor *actor = actor_at(world, slot);
        // Each actor's animator lies apart from the rest, and waiting for it would be most of the
        // cost.
        const Animator *soon =
            slot + LOOK_AHEAD < world->actors.count ? actor[LOOK_AHEAD].animator : NULL;
        if (soon) __builtin_prefetch(soon);
        if (soon) __builtin_prefetch(&soon->attachment_count);
        if (actor->id && actor->traits.tint.a > 0) note_figure(scene, outlook, slot);
    }
    add_figures(scene, outlook);
    for (uint32_t i = 0; i < outlook->frame->held.count; i++)
        add_held(scene, outlook, &outlook->frame->held.items[i]);
}
