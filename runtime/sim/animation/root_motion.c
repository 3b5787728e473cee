#include "sim/animation/root_motion.h"

#include "base/hash.h"
#include "sim/actor/actor.h"
#include "sim/animation/animator.h"

static RootMotion *root_motion_for(World *world, Animator *animator) {
    if (!animator->root_motion)
        animator->root_motion = arena_alloc(world->arena, sizeof *animator->root_motion);
    return animator->root_motion;
}

static RootPath path_of(const Actor *actor, const Playing *playing) {
    return playing->clip && playing->root_motion
               ? root_path_find(actor->traits.model, playing->clip)
               : (RootPath){0};
}

// An order that is repeated goes on from where it has got to.
static void set_warp(RootMotion *root, const Playing *now, bool began, const Warp *warp) {
    Warp old = root->warp;
    bool goes_on = warp && root->warped && !began && warp->to.actor.id == old.to.actor.id &&
                   warp->by == old.by;
    root->warped = warp != NULL;
    root->warp = warp ? *warp : (Warp){0};
    if (warp) root->warp.start = goes_on ? old.start : (float)now->seconds;
    if (goes_on) root->warp.distance = old.distance;
}

void root_motion_follow(World *world, uint32_t slot, bool began, bool wanted, const Warp *warp) {
    const Actor *actor = actor_at(world, slot);
    Playing *now = &actor->animator->layers[0].now;
    RootMotion *root = root_motion_for(world, actor->animator);
    if (began) root->before = root->now;
    bool changes = began || now->root_motion != wanted;
    now->root_motion = wanted;
    if (changes) root->now = path_of(actor, now);
    if (!now->root_motion || playing_finished(now)) {
        root_motion_end(world, slot);
        return;
    }
    set_warp(root, now, began, warp);
    motion_at(world, slot)->by_clip = true;
}

void root_motion_restore(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    const Layer *layer = &actor->animator->layers[0];
    if (!layer->now.root_motion && !layer->before.root_motion) return;
    RootMotion *root = root_motion_for(world, actor->animator);
    root->now = path_of(actor, &layer->now);
    root->before = path_of(actor, &layer->before);
    if (!layer->now.root_motion || playing_finished(&layer->now)) {
        root_motion_end(world, slot);
        return;
    }
    root->warp.by = minf(root->warp.by, layer->now.clip->seconds);
    motion_at(world, slot)->by_clip = true;
}

// It stops where the clip has left it. One that has somewhere to go, or is in the air, keeps as
// much of its speed as it could have by itself.
void root_motion_end(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (!motion->by_clip) return;
    motion->by_clip = false;
    RootMotion *root = actor->animator->root_motion;
    Movement movement = actor->traits.movement;
    if (movement != MOVEMENT_BODY && movement != MOVEMENT_NONE) {
        bool flies = movement == MOVEMENT_FLY && actor->alive;
        bool goes_on = motion->intent != INTENT_NONE || !(flies || actor->grounded);
        Vec3 *own = movement == MOVEMENT_CHARACTER ? &actor->velocity : &motion->drive;
        Vec3 kept = vec3_limited(vec3_flat(*own), goes_on ? actor->traits.speed : 0);
        *own = vec3_raised(vec3_add(kept, root->push), flies ? 0 : own->y);
    }
    *root = (RootMotion){.now = root->now, .before = root->before};
}

uint64_t root_motion_hash(uint64_t hash, const RootMotion *root) {
    const Warp *warp = &root->warp;
    const float numbers[] = {warp->start,     warp->by,       warp->within,
                             warp->max_speed, warp->max_turn, warp->distance};
    hash = hash_u64(hash_value(hash, warp->to.point), warp->to.actor.id);
    return hash_value(hash_value(hash, numbers), root->push);
}
