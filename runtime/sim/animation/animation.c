#include "sim/animation/animation.h"

#include "base/hash.h"
#include "base/prefetch.h"
#include "content/model/skeleton.h"
#include "sim/actor/actor.h"
#include "sim/actor/lists.h"
#include "sim/animation/footing.h"
#include "sim/animation/gaze.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/animation/reach.h"
#include "sim/animation/root_motion.h"

#include <string.h>

#define FASTEST_GAIT 8.0f // times the clip's own speed

static void release_posing(World *world, uint32_t slot) {
    const Animator *animator = actor_at(world, slot)->animator;
    root_motion_end(world, slot);
    const struct {
        void *block;
        size_t size;
    } owned[] = {{animator->placements, MOST_ATTACHMENTS * sizeof(Transform)},
                 {animator->root_motion, sizeof(RootMotion)},
                 {animator->gaze, sizeof(Gaze)},
                 {animator->reaches, MOST_REACHES * sizeof(Reach)}};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        if (owned[i].block) arena_resize(world->arena, owned[i].block, owned[i].size, 0);
    }
}

void animation_release(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    world->lists.stale |= actor->animator != NULL;
    if (actor->animator) release_posing(world, slot);
    HiddenNodes *hidden = actor->animator ? actor->animator->hidden : NULL;
    if (hidden) arena_resize(world->arena, hidden, hidden_size(hidden->words), 0);
    actor->animator = arena_resize(world->arena, actor->animator, sizeof *actor->animator, 0);
}

static void begin(Layer *layer, const Clip *clip, float fade) {
    layer->before = layer->now;
    layer->now = (Playing){.clip = clip};
    layer->fade = layer->fade_left = fade;
    layer->turns++;
}

static float starting_time(const PlayRequest *request) {
    float length = request->clip ? request->clip->seconds : 0;
    return request->loop && length > 0 ? fmodf(request->from, length) : minf(request->from, length);
}

static void keep_pace(const Actor *actor, Playing *playing) {
    if (playing->pace == 0) return;
    playing->speed = minf(vec3_length(vec3_flat(actor->velocity)) / playing->pace, FASTEST_GAIT);
}

void animation_play(World *world, uint32_t slot, const PlayRequest *request) {
    const Model *model = actor_at(world, slot)->traits.model;
    Animator *animator = animator_for(world, slot);
    animator->latest = request->root != NULL;
    animator->has_upper |= request->root != NULL;
    Layer *layer = &animator->layers[animator->latest];
    layer->first = request->root ? (uint32_t)(request->root - model->nodes.items) : 0;
    layer->end = request->root ? request->root->end : model->nodes.count;
    // The very first clip has nothing to fade from but the model at rest.
    bool begins = request->restart || request->clip != layer->now.clip;
    if (begins) begin(layer, request->clip, layer->turns || request->root ? request->fade : 0);
    if (begins && request->from > 0) layer->now.seconds = starting_time(request);
    if (layer->now.loop && !request->loop && request->clip && request->clip->seconds > 0)
        layer->now.seconds = fmod(layer->now.seconds, request->clip->seconds);
    layer->now.loop = request->loop;
    layer->now.speed = request->speed;
    layer->now.pace = request->pace;
    keep_pace(actor_at(world, slot), &layer->now);
    layer->now.short_named = request->short_named;
    layer->marker_count = request->marker_count;
    memcpy(layer->markers, request->markers, sizeof layer->markers);
    if (!request->root && (request->root_motion || animator->root_motion))
        root_motion_follow(world, slot, begins, request->root_motion, request->warp);
}

void animation_refit(World *world, uint32_t slot, const Model *former) {
    const Actor *actor = actor_at(world, slot);
    root_motion_restore(world, slot);
    reaches_refit(actor, former);
    if (actor->animator->gaze) actor->animator->gaze->head = head_find(actor->traits.model);
}

uint64_t animation_hash(uint64_t hash, const Animator *animator) {
    hash = hash_value(hash, animator->layers[0].now.seconds);
    if (animator->layers[0].now.root_motion) hash = root_motion_hash(hash, animator->root_motion);
    if (animator->gaze_ticks)
        hash = gaze_hash(hash_u64(hash, animator->gaze_ticks), animator->gaze);
    for (int i = 0; animator->placements && i < animator->attachment_count; i++) {
        if (attachment_placement(animator, i))
            hash = hash_value(hash, *attachment_placement(animator, i));
    }
    return reaches_hash(hash, animator);
}

// Those after `from`, up to `to`. A marker past the clip's end comes at its end.
static void pass_markers(World *world, uint32_t slot, const Layer *layer, double from, double to) {
    for (int i = 0; i < layer->marker_count; i++) {
        double at = fminf(layer->markers[i].seconds, layer->now.clip->seconds) - 1e-5;
        if (at <= from || at > to) continue;
        Event event = {.kind = EVENT_MARKER, .target = actor_ref(world, slot)};
        memcpy(event.label, layer->markers[i].name, sizeof event.label);
        world_queue(world, event);
    }
}

static void advance(World *world, uint32_t slot, Layer *layer) {
    Playing *now = &layer->now;
    layer->fade_left = maxf(layer->fade_left - TICK_SECONDS, 0);
    layer->before.seconds += layer->before.speed / TICK_RATE;
    if (!now->clip || (now->started && playing_finished(now))) return;
    keep_pace(actor_at(world, slot), now);
    // A marker at the very time from which it starts is passed too.
    double length = now->clip->seconds, from = now->seconds - (now->started ? 0 : 2e-5);
    now->started = true;
    now->seconds += (double)now->speed / TICK_RATE;
    pass_markers(world, slot, layer, from, now->seconds);
    if (now->seconds < length - 1e-5) return;
    layer->turns++;
    now->seconds = now->loop && length > 0 ? fmod(fmax(now->seconds - length, 0), length) : length;
    if (now->loop && length > 0) pass_markers(world, slot, layer, -1, now->seconds);
}

// Waiting for each actor, and then for its animator, would be most of the pass.
PREFETCHER void prefetch(const World *world, const IndexArray *animated, uint32_t index) {
    enum { ACTOR_AHEAD = 18, ANIMATOR_AHEAD = 12, GAZE_AHEAD = 6 };
    if (index + ACTOR_AHEAD >= animated->count) return;
    prefetch_lines(actor_at(world, animated->items[index + ACTOR_AHEAD]), offsetof(Actor, zones));
    prefetch_bytes(actor_at(world, animated->items[index + ANIMATOR_AHEAD])->animator,
                   offsetof(Animator, layers[0].markers));
    const Animator *animator = actor_at(world, animated->items[index + GAZE_AHEAD])->animator;
    if (animator->gaze_ticks == 1) prefetch_bytes(animator->gaze, sizeof(Gaze));
    if (animator->has_upper) prefetch_bytes(&animator->layers[1], offsetof(Layer, markers));
}

// It gives the body back when its clip is over.
static void advance_upper(World *world, uint32_t slot, Layer *upper) {
    advance(world, slot, upper);
    if (upper->now.clip && playing_finished(&upper->now)) begin(upper, NULL, upper->fade);
}

void animation_step(World *world) {
    const IndexArray *animated = &actor_lists_of(world)->animated;
    for (uint32_t i = 0; i < animated->count; i++) {
        prefetch(world, animated, i);
        const Actor *actor = actor_at(world, animated->items[i]);
        Animator *animator = actor->animator;
        advance(world, animated->items[i], &animator->layers[0]);
        if (animator->has_upper) advance_upper(world, animated->items[i], &animator->layers[1]);
        if (animator->layers[0].now.root_motion && playing_finished(&animator->layers[0].now))
            root_motion_end(world, animated->items[i]);
        if (animator->gaze_ticks && --animator->gaze_ticks == 0) gaze_update(world, actor);
        if (animator->reach_count) reaches_step(world, actor);
    }
}

static void sample(const Actor *actor, const Playing *playing, const Layer *layer, float ago,
                   Transform *nodes) {
    if (!playing->clip) return;
    float seconds = playing_time(playing, ago);
    clip_sample(playing->clip, seconds, layer->first, layer->end, nodes);
    if (!playing->root_motion) return;
    const RootMotion *root = actor->animator->root_motion;
    root_path_remove(playing == &layer->now ? &root->now : &root->before, actor->traits.model,
                     playing->clip, seconds, nodes);
}

static void apply_layer(Poser *poser, const Actor *actor, const Layer *layer, float ago) {
    Transform *nodes = poser->nodes.items, *before = poser->before.items;
    bool fading = layer->fade_left > 0;
    if (fading) memcpy(before, nodes, poser->nodes.count * sizeof *nodes);
    if (fading) sample(actor, &layer->before, layer, ago, before);
    sample(actor, &layer->now, layer, ago, nodes);
    for (uint32_t i = layer->first; fading && i < layer->end; i++)
        nodes[i] = transform_blend(nodes[i], before[i], layer_fade(layer, ago));
}

// What `affine_from` gives, but for rounding, in a third of the steps.
static Affine local_matrix(const Transform *node) {
    Quat q = node->rotation;
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Affine){vec3_scale(vec3_of(1 - yy - zz, xy + wz, xz - wy), node->scale.x),
                    vec3_scale(vec3_of(xy - wz, 1 - xx - zz, yz + wx), node->scale.y),
                    vec3_scale(vec3_of(xz + wy, yz - wx, 1 - xx - yy), node->scale.z),
                    node->translation};
}

static void pose_clips(Poser *poser, const Actor *actor, float ago) {
    const Model *model = actor->traits.model;
    PoseKey key = {.model = model, .revision = model->revision, .ago = ago};
    for (int k = 0; actor->animator && k < 2; k++)
        memcpy(key.layers[k], &actor->animator->layers[k], sizeof key.layers[k]);
    if (memcmp((uint8_t *)&key, (uint8_t *)&poser->played_for, sizeof key) == 0) return;
    poser->played_for = key;
    uint32_t count = model->nodes.count;
    array_resize(NULL, &poser->nodes, count);
    array_resize(NULL, &poser->before, count);
    array_resize(NULL, &poser->played, count);
    skeleton_rest(model, poser->nodes.items);
    for (int k = 0; actor->animator && k < 2; k++)
        apply_layer(poser, actor, &actor->animator->layers[k], ago);
    for (uint32_t i = 0; i < count; i++) {
        Affine local = local_matrix(&poser->nodes.items[i]);
        poser->played.items[i] =
            i ? affine_after(&poser->played.items[model->nodes.items[i].parent], &local) : local;
    }
}

const Affine *animation_pose(Poser *poser, const Actor *actor, float ago) {
    uint32_t count = actor->traits.model->nodes.count;
    array_resize(NULL, &poser->pose, count);
    if (count == 0 || (actor_is_limp(actor) && ragdoll_pose(actor, ago, poser->pose.items)))
        return poser->pose.items;
    pose_clips(poser, actor, ago);
    memcpy(poser->pose.items, poser->played.items, count * sizeof(Affine));
    if (actor->traits.plants_feet) footing_plant(poser->world, actor, ago, poser->pose.items);
    if (actor->animator && actor->animator->gaze_ticks) gaze_apply(actor, ago, poser->pose.items);
    if (actor->animator && actor->animator->reach_count)
        reaches_apply(actor, ago, poser->pose.items);
    if (actor_ragdoll(actor)) ragdoll_pose(actor, ago, poser->pose.items);
    return poser->pose.items;
}

void poser_free(Poser *poser) {
    array_free(NULL, &poser->nodes);
    array_free(NULL, &poser->before);
    array_free(NULL, &poser->played);
    array_free(NULL, &poser->pose);
    poser->played_for = (PoseKey){0};
}
