#include "sim/actor/animation.h"

#include "sim/actor/actor.h"
#include "sim/actor/lists.h"

#include <string.h>

Animator *animator_for(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    world->lists.stale |= !actor->animator;
    if (!actor->animator) actor->animator = arena_alloc(world->arena, sizeof *actor->animator);
    return actor->animator;
}

void animation_release(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    world->lists.stale |= actor->animator != NULL;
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

void animation_play(World *world, uint32_t slot, const PlayRequest *request) {
    const Model *model = actor_at(world, slot)->traits.model;
    Animator *animator = animator_for(world, slot);
    animator->latest = request->root != NULL;
    Layer *layer = &animator->layers[animator->latest];
    layer->first = request->root ? (uint32_t)(request->root - model->nodes.items) : 0;
    layer->end = request->root ? request->root->end : model->nodes.count;
    // The very first clip has nothing to fade from but the model at rest.
    if (request->restart || request->clip != layer->now.clip)
        begin(layer, request->clip, layer->turns || request->root ? request->fade : 0);
    if (layer->now.loop && !request->loop && request->clip && request->clip->seconds > 0)
        layer->now.seconds = fmod(layer->now.seconds, request->clip->seconds);
    layer->now.loop = request->loop;
    layer->now.speed = request->speed;
    layer->marker_count = request->marker_count;
    memcpy(layer->markers, request->markers, sizeof layer->markers);
}

bool animation_attach(World *world, uint32_t slot, const Model *model, const ModelNode *socket) {
    Animator *animator = animator_for(world, slot);
    uint32_t node = (uint32_t)(socket - actor_at(world, slot)->traits.model->nodes.items);
    int at = 0;
    while (at < animator->attachment_count && animator->attachments[at].node != node) at++;
    if (at < animator->attachment_count)
        animator->attachments[at] = animator->attachments[--animator->attachment_count];
    if (!model) return true;
    if (animator->attachment_count == MOST_ATTACHMENTS) return false;
    animator->attachments[animator->attachment_count++] = (Attachment){model, node};
    return true;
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
    double length = now->clip->seconds, from = now->started ? now->seconds : -1;
    now->started = true;
    now->seconds += (double)now->speed / TICK_RATE;
    pass_markers(world, slot, layer, from, now->seconds);
    if (now->seconds < length - 1e-5) return;
    layer->turns++;
    now->seconds = now->loop && length > 0 ? fmod(fmax(now->seconds - length, 0), length) : length;
    if (now->loop && length > 0) pass_markers(world, slot, layer, -1, now->seconds);
}

void animation_step(World *world) {
    const IndexArray *animated = &actor_lists_of(world)->animated;
    for (uint32_t i = 0; i < animated->count; i++) {
        Animator *animator = actor_at(world, animated->items[i])->animator;
        for (size_t k = 0; k < COUNT_OF(animator->layers); k++)
            advance(world, animated->items[i], &animator->layers[k]);
        // The upper layer gives the body back when its clip is over.
        Layer *upper = &animator->layers[1];
        if (upper->now.clip && playing_finished(&upper->now)) begin(upper, NULL, upper->fade);
    }
}

static void sample(const Playing *playing, const Layer *layer, float ago, Transform *nodes) {
    if (!playing->clip) return;
    double seconds = playing->seconds - (playing_finished(playing) ? 0 : ago * playing->speed),
           length = playing->clip->seconds;
    if (playing->loop && length > 0 && seconds > length) seconds = fmod(seconds, length);
    clip_sample(playing->clip, (float)seconds, layer->first, layer->end, nodes);
}

static void apply_layer(Poser *poser, const Layer *layer, float ago) {
    Transform *nodes = poser->nodes.items, *before = poser->before.items;
    bool fading = layer->fade_left > 0;
    if (fading) memcpy(before, nodes, poser->nodes.count * sizeof *nodes);
    if (fading) sample(&layer->before, layer, ago, before);
    sample(&layer->now, layer, ago, nodes);
    for (uint32_t i = layer->first; fading && i < layer->end; i++)
        nodes[i] =
            transform_blend(nodes[i], before[i], minf((layer->fade_left + ago) / layer->fade, 1));
}

const Affine *animation_pose(Poser *poser, const Actor *actor, float ago) {
    const Model *model = actor->traits.model;
    uint32_t count = model->nodes.count;
    array_resize(NULL, &poser->nodes, count);
    array_resize(NULL, &poser->before, count);
    array_resize(NULL, &poser->pose, count);
    for (uint32_t i = 0; i < count; i++) poser->nodes.items[i] = model->nodes.items[i].rest;
    for (int k = 0; actor->animator && k < 2; k++)
        apply_layer(poser, &actor->animator->layers[k], ago);
    for (uint32_t i = 0; i < count; i++) {
        Affine local = affine_from(poser->nodes.items[i]);
        poser->pose.items[i] =
            i ? affine_after(&poser->pose.items[model->nodes.items[i].parent], &local) : local;
    }
    return poser->pose.items;
}

void poser_free(Poser *poser) {
    array_free(NULL, &poser->nodes);
    array_free(NULL, &poser->before);
    array_free(NULL, &poser->pose);
}

bool animation_socket(const World *world, const Actor *actor, const char *name, float ago,
                      Vec3 *position) {
    const Model *model = actor->traits.model;
    if (!model) return false;
    const ModelNode *node = model_find_node(model, name);
    uint32_t carrier = node ? (uint32_t)(node - model->nodes.items) : 0;
    Vec3 within = {0};
    for (int i = 0; !node && actor->animator && i < actor->animator->attachment_count; i++) {
        const Attachment *attachment = &actor->animator->attachments[i];
        node = model_find_node(attachment->model, name);
        carrier = attachment->node;
        if (node) within = node->position;
    }
    if (!node) return false;
    Vec3 local =
        actor->animator
            ? affine_point(&animation_pose(&world->resources->poser, actor, ago)[carrier], within)
            : node->position;
    *position = actor_point(actor, vec3_scale(local, actor->traits.scale));
    return true;
}
