#include "sim/animation/reach.h"

#include "base/hash.h"
#include "content/model/skeleton.h"
#include "content/rig/ik_chain.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/animator.h"

#define FADE_SECONDS 0.15f

static Reach *find_reach(const Animator *animator, uint32_t node) {
    for (int i = 0; animator && i < animator->reach_count; i++) {
        if (animator->reaches[i].node == node) return &animator->reaches[i];
    }
    return NULL;
}

Reach *reach_of(World *world, uint32_t slot, uint32_t node) {
    Animator *animator = animator_for(world, slot);
    Reach *reach = find_reach(animator, node);
    if (reach || animator->reach_count == MOST_REACHES) return reach;
    if (!animator->reaches)
        animator->reaches = arena_alloc(world->arena, MOST_REACHES * sizeof(Reach));
    reach = &animator->reaches[animator->reach_count++];
    *reach = (Reach){.node = node};
    return reach;
}

static void follow_target(const World *world, Reach *reach) {
    const Actor *other = actor_find(world, reach->target.actor);
    if (other) reach->target.point = actor_shape(other).center;
}

bool reach_for(World *world, uint32_t slot, uint32_t node, const Place *place) {
    Reach *reach =
        place ? reach_of(world, slot, node) : find_reach(actor_at(world, slot)->animator, node);
    if (!reach) return !place;
    reach->wanted = place != NULL;
    if (!place) return true;
    reach->target = *place;
    follow_target(world, reach);
    return true;
}

void reaches_step(const World *world, const Actor *actor) {
    Animator *animator = actor->animator;
    uint8_t kept = 0;
    for (int i = 0; i < animator->reach_count; i++) {
        Reach reach = animator->reaches[i];
        reach.wanted = reach.wanted && actor->alive;
        if (!reach.wanted && reach.weight == 0) continue;
        follow_target(world, &reach);
        reach.previous_weight = reach.weight;
        reach.previous_point = reach.weight > 0 ? reach.point : reach.target.point;
        reach.point = reach.target.point;
        float change = TICK_SECONDS / FADE_SECONDS;
        reach.weight = clampf(reach.weight + (reach.wanted ? change : -change), 0, 1);
        animator->reaches[kept++] = reach;
    }
    animator->reach_count = kept;
}

void reaches_apply(const Actor *actor, float ago, Affine *pose) {
    const Model *model = actor->traits.model;
    Pose body = actor_pose_ago(actor, ago);
    for (int i = 0; i < actor->animator->reach_count; i++) {
        const Reach *reach = &actor->animator->reaches[i];
        float back = ago * TICK_RATE;
        float weight = ease(lerpf(reach->weight, reach->previous_weight, back));
        if (weight == 0) continue;
        IkChain limb = ik_chain_ending_in(model, reach->node);
        Vec3 offset = vec3_sub(vec3_lerp(reach->point, reach->previous_point, back), body.position);
        Vec3 target =
            vec3_scale(quat_rotate(quat_inverse(body.rotation), offset), 1 / actor->traits.scale);
        // A target that is far out of reach would have the limb there long before the fade is over.
        Vec3 root = pose[limb.joints[0]].origin;
        target = vec3_add(root, vec3_limited(vec3_sub(target, root), ik_chain_length(&limb, pose)));
        ik_chain_solve(&limb, model, pose, vec3_lerp(pose[reach->node].origin, target, weight));
    }
}

void reaches_refit(const Actor *actor, const Model *former) {
    Animator *animator = actor->animator;
    const Model *model = actor->traits.model;
    uint8_t kept = 0;
    for (int i = 0; i < animator->reach_count; i++) {
        Reach reach = animator->reaches[i];
        reach.node = node_named(model, former->nodes.items[reach.node].name);
        if (reach.node != NO_NODE) animator->reaches[kept++] = reach;
    }
    animator->reach_count = kept;
}

uint64_t reaches_hash(uint64_t hash, const Animator *animator) {
    for (int i = 0; i < animator->reach_count; i++) {
        const Reach *reach = &animator->reaches[i];
        hash = hash_u64(hash_u64(hash, reach->node), reach->wanted);
        hash = hash_u64(hash_value(hash, reach->target.point), reach->target.actor.id);
        hash = hash_value(hash, reach->weight);
    }
    return hash;
}
