#include "sim/ragdoll/ragdoll.h"

#include "base/hash.h"
#include "content/rig/limb_fit.h"
#include "math/rotations.h"
#include "math/transforms.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/query/zones.h"
#include "sim/ragdoll/constraints.h"
#include "sim/ragdoll/placement.h"

#define RISING_SECONDS 0.6f
// A clip that jumps from one pose to another must not throw the body. In sizes a second.
#define FASTEST_GESTURE 4.0f
// In radians a second. Without it, one that stands straight could stay balanced.
#define TOPPLE 1.5f
// Of the body's size: limbs this near a blow take most of it.
#define BLOW_REACH 0.25f

static size_t size_for(uint32_t node_count) {
    return sizeof(Ragdoll) + node_count * sizeof(LimbNode);
}

static const BoneShapes *shapes_of(World *world, const Model *model) {
    return bone_shapes_of(&world->resources->bone_shapes, model);
}

static bool has_bones(World *world, const Model *model) {
    return model && model->joints.count && shapes_of(world, model)->all.count;
}

uint64_t ragdoll_skeleton(const Model *model) {
    uint64_t hash = HASH_START;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        hash = hash_bytes(hash_u64(hash, node->parent), node->name, strlen(node->name));
    }
    return hash;
}

static void delist(World *world, uint32_t slot) {
    IndexArray *list = &world->ragdolls;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] != slot) list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

static bool is_older(const Actor *a, const Actor *b) {
    int64_t first = ragdoll_of(a)->woken, second = ragdoll_of(b)->woken;
    return first != second ? first < second : a->id < b->id;
}

static void enlist(World *world, uint32_t slot) {
    IndexArray *list = &world->ragdolls;
    array_push(world->arena, list, slot);
    uint32_t at = list->count - 1;
    for (; at > 0 && is_older(actor_at(world, slot), actor_at(world, list->items[at - 1])); at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = slot;
}

static void set_phase(World *world, uint32_t slot, RagdollPhase phase) {
    Ragdoll *ragdoll = ragdoll_of(actor_at(world, slot));
    if (ragdoll->phase != RAGDOLL_SETTLED) delist(world, slot);
    ragdoll->phase = phase;
    ragdoll->woken = world->tick;
    ragdoll->down_ticks = ragdoll->still_ticks = 0;
    ragdoll->fade = phase == RAGDOLL_RISING ? RISING_SECONDS : TICK_SECONDS;
    ragdoll->fade_left = phase == RAGDOLL_RISING ? RISING_SECONDS : 0;
    enlist(world, slot);
}

// Its orders stand, but its way to carry them out is found again.
static void set_limp(World *world, uint32_t slot, bool limp) {
    Motion *motion = motion_at(world, slot);
    if (motion->body) physics_remove(world->resources->physics, motion->body);
    motion->body = 0;
    motion->limp = limp;
    motion->mesh = NULL;
    motion->planned = motion->resting = motion->turning = false;
    motion->progress_ticks = 0;
    motion->leap = (Leap){0};
    motion->drive = motion->spin = (Vec3){0};
    zones_follow_ragdoll(world, slot);
}

void ragdoll_withdraw(World *world, Ragdoll *ragdoll) {
    for (uint32_t i = 0; i < MOST_LIMBS && ragdoll->bodies[i]; i++) {
        physics_remove(world->resources->physics, ragdoll->bodies[i]);
        ragdoll->bodies[i] = 0;
    }
}

bool ragdoll_release(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = actor_ragdoll(actor);
    if (!ragdoll) return false;
    bool limp = actor_is_limp(actor);
    ragdoll_withdraw(world, ragdoll);
    if (ragdoll->phase != RAGDOLL_SETTLED) delist(world, slot);
    actor->animator->ragdoll =
        arena_resize(world->arena, ragdoll, size_for(ragdoll->node_count), 0);
    motion_at(world, slot)->limp = false;
    zones_follow_ragdoll(world, slot);
    return limp;
}

static Ragdoll *allocate(World *world, const Actor *actor) {
    uint32_t count = actor->traits.model->nodes.count;
    Ragdoll *ragdoll = arena_alloc(world->arena, size_for(count));
    ragdoll->phase = RAGDOLL_SETTLED;
    ragdoll->node_count = count;
    ragdoll->skeleton = ragdoll_skeleton(actor->traits.model);
    ragdoll->scale = actor->traits.scale;
    ragdoll->origin = actor->pose.position;
    ragdoll->facing = actor->pose.rotation;
    return ragdoll;
}

static void fit(World *world, const Model *model, Ragdoll *ragdoll) {
    limbs_fit(&ragdoll->limbs, &(LimbSource){model, shapes_of(world, model), ragdoll->nodes,
                                             ragdoll->scale, ragdoll->stiffness});
}

// In the pose that the actor has now. It is not yet the actor's.
static Ragdoll *create(World *world, const Actor *actor, float stiffness) {
    Ragdoll *ragdoll = allocate(world, actor);
    const Affine *pose = animation_pose(&world->resources->poser, actor, 0);
    for (uint32_t i = 0; i < ragdoll->node_count; i++) ragdoll->nodes[i].pose = pose[i];
    ragdoll->stiffness = stiffness;
    ragdoll->untried = true;
    fit(world, actor->traits.model, ragdoll);
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i] =
            (BodyState){.center = actor_point(actor, ragdoll->limbs.limbs[i].center),
                        .rotation = actor->pose.rotation};
    ragdoll->shown = ragdoll->before = placement_pose(ragdoll);
    return ragdoll;
}

// A push that it has had in this tick is only in its drive.
static Vec3 travel_of(const Actor *actor, const Motion *motion) {
    bool driven = actor->traits.movement == MOVEMENT_WALK || actor->traits.movement == MOVEMENT_FLY;
    return driven && vec3_length(motion->drive) > vec3_length(actor->velocity) ? motion->drive
                                                                               : actor->velocity;
}

// Each limb goes on as the actor and its clips were moving it.
static void carry_on(World *world, uint32_t slot, Ragdoll *ragdoll) {
    const Actor *actor = actor_at(world, slot);
    const Affine *earlier = animation_pose(&world->resources->poser, actor, TICK_SECONDS);
    Vec3 travel = travel_of(actor, motion_at(world, slot));
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const Limb *limb = &ragdoll->limbs.limbs[i];
        Transform from = affine_decompose(&earlier[limb->node]),
                  to = affine_decompose(&ragdoll->nodes[limb->node].pose);
        Vec3 spin = vec3_limited(vec3_scale(quat_difference(from.rotation, to.rotation), TICK_RATE),
                                 4 * FASTEST_GESTURE);
        Vec3 velocity =
            vec3_add_scaled(vec3_cross(spin, vec3_sub(limb->center, limb->pivot)),
                            vec3_sub(to.translation, from.translation), ragdoll->scale * TICK_RATE);
        velocity = vec3_limited(velocity, FASTEST_GESTURE * ragdoll->limbs.size);
        ragdoll->states[i].velocity = vec3_add(travel, quat_rotate(ragdoll->facing, velocity));
        ragdoll->states[i].spin = quat_rotate(ragdoll->facing, spin);
    }
}

// It rolls about its centre of mass, one way or the other, and its hinges begin to bend.
static void topple(Ragdoll *ragdoll, uint32_t id) {
    const Limbs *limbs = &ragdoll->limbs;
    Vec3 lean = limbs->humanoid ? yaw_forward((float)(hash_u64(HASH_START, id) % 360))
                                : vec3_scale(limbs->flat, id % 2 ? 2 : -2);
    Vec3 spin = quat_rotate(ragdoll->facing, vec3_cross((Vec3){0, TOPPLE / 2, 0}, lean));
    spin = vec3_scale(spin, 1 - ragdoll->stiffness);
    Vec3 middle = {0};
    for (uint32_t i = 0; i < limbs->limb_count; i++)
        middle = vec3_add_scaled(middle, limbs->limbs[i].center, limbs->limbs[i].mass);
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        const Limb *limb = &limbs->limbs[i];
        BodyState *state = &ragdoll->states[i];
        Vec3 arm = quat_rotate(ragdoll->facing, vec3_sub(limb->center, middle));
        float bias = (1 - ragdoll->stiffness) * (limb->low.x + limb->high.x);
        Vec3 bend = quat_rotate(limb->frame, (Vec3){TOPPLE * bias, 0, 0});
        state->velocity = vec3_add(state->velocity, vec3_cross(spin, arm));
        state->spin = vec3_add(vec3_add(state->spin, spin), quat_rotate(ragdoll->facing, bend));
    }
}

// The whole gains `velocity`, and the limbs near the position more than the others.
static void strike(Ragdoll *ragdoll, Vec3 velocity, const Vec3 *position) {
    const Limbs *limbs = &ragdoll->limbs;
    float shares[MOST_LIMBS], total = 0;
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        float far = position ? vec3_distance(ragdoll->states[i].center, *position) : 0;
        far /= BLOW_REACH * limbs->size;
        shares[i] = 1 / (1 + far * far);
        total += shares[i] * limbs->limbs[i].mass;
    }
    for (uint32_t i = 0; i < limbs->limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        state->velocity = vec3_limited(
            vec3_add_scaled(state->velocity, velocity, shares[i] / total), FASTEST_LIMB);
    }
}

void ragdoll_wake(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!actor_is_limp(actor)) return;
    placement_follow_actor(actor, ragdoll_of(actor));
    if (ragdoll_of(actor)->phase != RAGDOLL_LIVE) set_phase(world, slot, RAGDOLL_LIVE);
    ragdoll_of(actor)->down_ticks = ragdoll_of(actor)->still_ticks = 0;
}

void ragdoll_freeze(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!actor_is_limp(actor) || ragdoll_of(actor)->phase == RAGDOLL_SETTLED) return;
    Ragdoll *ragdoll = ragdoll_of(actor);
    ragdoll_withdraw(world, ragdoll);
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i].velocity = ragdoll->states[i].spin = (Vec3){0};
    set_phase(world, slot, RAGDOLL_SETTLED);
    ragdoll->before = ragdoll->shown;
}

void ragdoll_push(World *world, uint32_t slot, Vec3 velocity) {
    if (!actor_is_limp(actor_at(world, slot))) return;
    ragdoll_wake(world, slot);
    strike(ragdoll_of(actor_at(world, slot)), velocity, NULL);
}

bool ragdoll_start(World *world, uint32_t slot, const RagdollRequest *request) {
    Actor *actor = actor_at(world, slot);
    if (!has_bones(world, actor->traits.model)) return false;
    if (actor_is_limp(actor)) ragdoll_of(actor)->rise_wanted = false;
    if (!actor_is_limp(actor)) {
        Ragdoll *ragdoll = create(world, actor, request->stiffness);
        carry_on(world, slot, ragdoll);
        topple(ragdoll, actor->id);
        ragdoll_release(world, slot);
        animator_for(world, slot)->ragdoll = ragdoll;
        set_limp(world, slot, true);
    } else if (vec3_is_zero(request->impulse)) {
        return true;
    }
    ragdoll_wake(world, slot);
    strike(ragdoll_of(actor), vec3_scale(request->impulse, 1 / actor->traits.mass),
           request->position);
    return true;
}

void ragdoll_rise(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    if (!actor_is_limp(actor)) return;
    placement_follow_actor(actor, ragdoll_of(actor));
    ragdoll_of(actor)->rise_wanted = !placement_can_stand(world, actor);
    if (ragdoll_of(actor)->rise_wanted) return;
    ragdoll_withdraw(world, ragdoll_of(actor));
    set_phase(world, slot, RAGDOLL_RISING);
    set_limp(world, slot, false);
    placement_stand(world, slot);
    actor->velocity = (Vec3){0};
}

// The other limbs are straightened, since they may not be the ones that it had.
static void straighten(Ragdoll *ragdoll, BodyState root) {
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        ragdoll->states[i] = root;
        if (i > 0) constraints_attach(ragdoll, i);
    }
    ragdoll->untried = true;
}

// Gives it a new ragdoll from its clips, if its model has other nodes than it had.
static void replace(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    BodyState root = ragdoll_of(actor)->states[0];
    RagdollRequest request = {.stiffness = ragdoll_of(actor)->stiffness};
    if (!ragdoll_release(world, slot) || !ragdoll_start(world, slot, &request)) return;
    straighten(ragdoll_of(actor), root);
}

void ragdoll_refit(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = actor_ragdoll(actor);
    if (!ragdoll) return;
    const Model *model = actor->traits.model;
    if (!actor_is_limp(actor) || ragdoll->skeleton != ragdoll_skeleton(model) ||
        !has_bones(world, model)) {
        replace(world, slot);
        return;
    }
    ragdoll_withdraw(world, ragdoll);
    ragdoll_wake(world, slot);
    uint32_t former_count = ragdoll->limbs.limb_count;
    Vec3 offset = vec3_sub(ragdoll->states[0].center, ragdoll->origin);
    ragdoll->states[0].center =
        vec3_add_scaled(ragdoll->origin, offset, actor->traits.scale / ragdoll->scale);
    ragdoll->scale = actor->traits.scale;
    fit(world, model, ragdoll);
    if (former_count != ragdoll->limbs.limb_count) straighten(ragdoll, ragdoll->states[0]);
    for (uint32_t i = 1; i < ragdoll->limbs.limb_count; i++) constraints_attach(ragdoll, i);
    ragdoll->shown = ragdoll->before = placement_pose(ragdoll);
    ragdoll->untried = true;
}

Ragdoll *ragdoll_begin_load(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    ragdoll_release(world, slot);
    if (!has_bones(world, actor->traits.model)) return NULL;
    Ragdoll *ragdoll = animator_for(world, slot)->ragdoll = allocate(world, actor);
    ragdoll->states[0] = (BodyState){.center = actor->pose.position, .rotation = QUAT_IDENTITY};
    return ragdoll;
}

void ragdoll_end_load(World *world, uint32_t slot, RagdollPhase phase, uint32_t limb_count) {
    const Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    fit(world, actor->traits.model, ragdoll);
    ragdoll->phase = phase;
    if (phase != RAGDOLL_SETTLED) enlist(world, slot);
    if (phase != RAGDOLL_RISING) set_limp(world, slot, true);
    ragdoll->shown = placement_pose(ragdoll);
    if (phase == RAGDOLL_LIVE || phase == RAGDOLL_SETTLED) ragdoll->before = ragdoll->shown;
    if (limb_count == ragdoll->limbs.limb_count && ragdoll->scale == actor->traits.scale) return;
    ragdoll->limbs.limb_count = limb_count;
    ragdoll_refit(world, slot);
}

uint64_t ragdoll_hash(uint64_t hash, const Ragdoll *ragdoll) {
    hash = hash_bytes(hash, ragdoll->states, ragdoll->limbs.limb_count * sizeof(BodyState));
    hash = hash_u64(hash_value(hash, ragdoll->fade_left), ragdoll->phase);
    hash = hash_u64(hash, ragdoll->rise_wanted);
    return hash_value(hash_value(hash, ragdoll->down_ticks), ragdoll->still_ticks);
}
