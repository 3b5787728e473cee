#include "sim/ragdoll/step.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/ragdoll/constraints.h"
#include "sim/ragdoll/placement.h"
#include "sim/ragdoll/ragdoll.h"
#include "sim/ragdoll/slump.h"

#include <string.h>

// Making a ragdoll's bodies costs more than stepping them, so Bullet takes only so many in a tick.
enum { MOST_ADMITTED = 3 };
// Of `down_ticks`. Between the last two, one that something holds up is slowed more and more.
enum { SHORTEST_FALL = 35, DAMPED_FROM = 70, LONGEST_DOWN = 150 };
// One that is still in flight after this long has its count put back.
enum { LONG_FLIGHT = 2 * TICK_RATE };
enum { LONGEST_STILL = 15 };
#define MOST_DAMPING 0.3f
#define JOINT_DAMPING 0.08f
#define STILL_SPEED 0.04f // in sizes a second
#define CREEPING_SPEED 0.12f
#define USUAL_SIZE 2.5f
#define LYING_HEIGHT 0.15f // of its size
// Of its mass. With less than this on the ground, one that has to stop slumps.
#define WHOLLY_DOWN 0.9f
#define MOSTLY_DOWN 0.3f // for one that has had its full time
#define FASTEST_SPIN 25.0f
// One that falls faster than this has not come down yet.
#define FALLING_SPEED 4.0f

static Ragdoll *listed(const World *world, uint32_t index) {
    return ragdoll_of(actor_at(world, world->ragdolls.items[index]));
}

static uint32_t live_count(const World *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->ragdolls.count; i++)
        count += listed(world, i)->phase == RAGDOLL_LIVE;
    return count;
}

uint32_t ragdolls_body_count(const World *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->ragdolls.count; i++)
        count += listed(world, i)->bodies[0] ? listed(world, i)->limbs.limb_count : 0;
    return count;
}

void ragdolls_forget(World *world) {
    for (uint32_t i = 0; i < world->ragdolls.count; i++)
        memset(listed(world, i)->bodies, 0, sizeof listed(world, i)->bodies);
}

void ragdolls_disturb(World *world, uint32_t slot) {
    const Ragdoll *ragdoll = actor_ragdoll(actor_at(world, slot));
    if (ragdoll && ragdoll->phase == RAGDOLL_SETTLED && world->ragdolls.count < MOST_LIVE_RAGDOLLS)
        ragdoll_wake(world, slot);
}

// Of its fastest limb, in sizes a second. The limbs' velocities would overstate it, by what the
// next step will undo.
static float speed_since(const Ragdoll *ragdoll, const BodyState *before) {
    float most = 0;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const BodyState *state = &ragdoll->states[i];
        float angle = vec3_length(quat_difference(before[i].rotation, state->rotation));
        most = maxf(most, vec3_distance(before[i].center, state->center) +
                              angle * ragdoll->limbs.limbs[i].half.y);
    }
    return most * TICK_RATE / ragdoll->limbs.size;
}

// The share of its mass that is near the ground.
static float share_down(const World *world, const Ragdoll *ragdoll) {
    if (ragdoll->down_ticks < SHORTEST_FALL) return 0;
    Terrain terrain = terrain_around(world, ragdoll);
    float share = 0;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const Limb *limb = &ragdoll->limbs.limbs[i];
        Vec3 center = ragdoll->states[i].center;
        Vec3 under = vec3_raised(center, -limb->half.x - LYING_HEIGHT * ragdoll->limbs.size);
        if (terrain_hit(&terrain, center, under, &(RayHit){0})) share += limb->mass;
    }
    return share;
}

static void settle(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    ragdoll_withdraw(world, ragdoll);
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i].velocity = ragdoll->states[i].spin = (Vec3){0};
    ragdoll->phase = RAGDOLL_SETTLED;
    ragdoll->before = ragdoll->shown;
    actor->velocity = (Vec3){0};
}

// It stays as it is only if enough of it is already down.
static void stop(World *world, uint32_t slot, float enough) {
    Ragdoll *ragdoll = ragdoll_of(actor_at(world, slot));
    if (share_down(world, ragdoll) > enough || !slump_begin(world, slot)) {
        settle(world, slot);
        return;
    }
    ragdoll_withdraw(world, ragdoll);
    ragdoll->phase = RAGDOLL_SLUMPING;
    actor_at(world, slot)->grounded = true;
}

// Bullet's capsule lies along its own Y.
static BodyState body_state(const Ragdoll *ragdoll, uint32_t index) {
    BodyState state = ragdoll->states[index];
    state.rotation = quat_after(state.rotation, ragdoll->limbs.limbs[index].rotation);
    return state;
}

static Vec3 within_body(const Limb *limb, Vec3 point) {
    return quat_rotate(quat_inverse(limb->rotation), vec3_sub(point, limb->center));
}

static void admit(Physics *physics, Ragdoll *ragdoll) {
    const Limb *limbs = ragdoll->limbs.limbs;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        const Limb *limb = &limbs[i];
        BodyDesc desc = {.kind = SHAPE_CAPSULE,
                         .half = limb->half,
                         .mass = limb->mass,
                         .inertia = limb->inertia};
        BodyState state = body_state(ragdoll, i);
        ragdoll->bodies[i] = physics_add(physics, &desc, &state);
        if (i == 0) continue;
        physics_join(physics, ragdoll->bodies[limb->parent],
                     within_body(&limbs[limb->parent], limb->pivot), ragdoll->bodies[i],
                     within_body(limb, limb->pivot));
    }
}

static void hand_over(World *world, Ragdoll *ragdoll, IndexArray *obstacles) {
    Physics *physics = world->resources->physics;
    Terrain terrain = terrain_around(world, ragdoll);
    physics_need_level(physics, terrain.bounds);
    for (uint32_t i = 0; i < terrain.count; i++) array_push(NULL, obstacles, terrain.slots[i]);
    if (!ragdoll->bodies[0]) {
        admit(physics, ragdoll);
        return;
    }
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        BodyState state = body_state(ragdoll, i);
        physics_set_state(physics, ragdoll->bodies[i], &state);
    }
}

static void mend(World *world, const Actor *actor, Ragdoll *ragdoll) {
    Vec3 clear = actor_shape(actor).center;
    Terrain terrain = terrain_around(world, ragdoll);
    terrain = terrain_within(world, bounds_with(terrain.bounds, clear));
    constraints_mend(ragdoll, &terrain, clear);
    ragdoll->untried = false;
}

static void enforce_budget(World *world) {
    uint32_t live = live_count(world);
    for (uint32_t i = 0; i < world->ragdolls.count; i++) {
        uint32_t slot = world->ragdolls.items[i];
        Ragdoll *ragdoll = listed(world, i);
        if (ragdoll->phase != RAGDOLL_LIVE) continue;
        placement_follow_actor(actor_at(world, slot), ragdoll);
        if (live-- > MOST_LIVE_RAGDOLLS) {
            stop(world, slot, WHOLLY_DOWN);
        } else if (ragdoll->untried) {
            mend(world, actor_at(world, slot), ragdoll);
        }
    }
}

// A settled one leaves the list, and one that has risen is no more.
static void advance_blends(World *world) {
    IndexArray *list = &world->ragdolls;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t slot = list->items[i];
        Ragdoll *ragdoll = listed(world, i);
        RagdollPhase phase = ragdoll->phase;
        if (phase != RAGDOLL_LIVE && ragdoll->fade_left <= 0) settle(world, slot);
        ragdoll->fade_left = maxf(ragdoll->fade_left - TICK_SECONDS, 0);
        if (ragdoll->phase != RAGDOLL_SETTLED) {
            list->items[kept++] = slot;
        } else if (phase == RAGDOLL_RISING) {
            ragdoll_release(world, slot);
        }
    }
    list->count = kept;
}

bool ragdolls_prepare(World *world, bool admitting, IndexArray *obstacles) {
    enforce_budget(world);
    bool any = false;
    for (uint32_t i = 0, admitted = 0; i < world->ragdolls.count; i++) {
        Ragdoll *ragdoll = listed(world, i);
        if (ragdoll->phase != RAGDOLL_LIVE) continue;
        if (!ragdoll->bodies[0] && (!admitting || admitted++ >= MOST_ADMITTED)) continue;
        hand_over(world, ragdoll, obstacles);
        any = true;
    }
    return any;
}

// One that waits for Bullet falls freely, and has only the constraints to hold it.
static BodyState stepped(Physics *physics, const Ragdoll *ragdoll, uint32_t index) {
    BodyState state = ragdoll->states[index];
    if (ragdoll->bodies[index]) {
        state = physics_state(physics, ragdoll->bodies[index]);
        state.rotation =
            quat_after(state.rotation, quat_inverse(ragdoll->limbs.limbs[index].rotation));
        return state;
    }
    state.velocity.y -= GRAVITY * TICK_SECONDS;
    state.center = vec3_add_scaled(state.center, state.velocity, TICK_SECONDS);
    state.rotation = quat_advanced(state.rotation, vec3_scale(state.spin, TICK_SECONDS));
    return state;
}

// A giant topples slowly, and must not be taken for one that has come to rest.
static float bulk(const Ragdoll *ragdoll) {
    return maxf(ragdoll->limbs.size / USUAL_SIZE, 1);
}

static void damp(Ragdoll *ragdoll, bool held) {
    const Limb *limbs = ragdoll->limbs.limbs;
    for (uint32_t i = 1; i < ragdoll->limbs.limb_count; i++) {
        BodyState *own = &ragdoll->states[i], *parent = &ragdoll->states[limbs[i].parent];
        float above = limbs[limbs[i].parent].inertia, share = above / (limbs[i].inertia + above);
        Vec3 change = vec3_scale(vec3_sub(parent->spin, own->spin), JOINT_DAMPING);
        own->spin = vec3_add_scaled(own->spin, change, share);
        parent->spin = vec3_add_scaled(parent->spin, change, share - 1);
    }
    float late = (float)(ragdoll->down_ticks - DAMPED_FROM) / (LONGEST_DOWN - DAMPED_FROM);
    float most = MOST_DAMPING / bulk(ragdoll);
    float kept = held ? 1 - most * ease(late) * clampf(late, 0, 1) : 1;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        state->velocity = vec3_limited(vec3_scale(state->velocity, kept), FASTEST_LIMB);
        state->spin = vec3_limited(vec3_scale(state->spin, kept), FASTEST_SPIN);
    }
}

static void stop_if_done(World *world, uint32_t slot, float speed) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    bool overdue = ragdoll->down_ticks >= LONGEST_DOWN && actor->grounded;
    bool still = actor->grounded && speed * bulk(ragdoll) < STILL_SPEED;
    ragdoll->still_ticks = still ? ragdoll->still_ticks + 1 : 0;
    if (terrain_is_left_behind(world, actor->pose.position)) {
        settle(world, slot);
        if (actor->alive)
            world_queue(world, (Event){.kind = EVENT_FELL_OUT,
                                       .target = actor_ref(world, slot),
                                       .position = actor->pose.position});
    } else if (ragdoll->still_ticks >= LONGEST_STILL ||
               (overdue && speed * bulk(ragdoll) < CREEPING_SPEED)) {
        settle(world, slot);
    } else if (overdue) {
        stop(world, slot, minf(MOSTLY_DOWN * bulk(ragdoll), WHOLLY_DOWN));
    }
}

static void follow(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    Terrain terrain = terrain_around(world, ragdoll);
    BodyState before[MOST_LIMBS];
    memcpy(before, ragdoll->states, sizeof before);
    float fall = -limbs_velocity(ragdoll).y;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        ragdoll->states[i] = stepped(world->resources->physics, ragdoll, i);
    constraints_follow_step(ragdoll, &terrain, before);
    float new_fall = -limbs_velocity(ragdoll).y;
    bool falling = new_fall > FALLING_SPEED;
    actor->grounded =
        !falling && fabsf(new_fall - fall - GRAVITY * TICK_SECONDS) > 0.3f * GRAVITY * TICK_SECONDS;
    ragdoll->down_ticks++;
    if (fabsf(new_fall) > FALLING_SPEED && world->tick - ragdoll->woken > LONG_FLIGHT &&
        ragdoll->down_ticks >= SHORTEST_FALL)
        ragdoll->down_ticks = SHORTEST_FALL - 1;
    damp(ragdoll, actor->grounded);
    ragdoll->before = ragdoll->shown;
    placement_follow_limbs(world, slot, &terrain);
    stop_if_done(world, slot, speed_since(ragdoll, before));
}

void ragdolls_follow(World *world) {
    for (uint32_t i = 0; i < world->ragdolls.count; i++) {
        if (listed(world, i)->phase == RAGDOLL_LIVE) follow(world, world->ragdolls.items[i]);
    }
    // Getting up moves one to the end of the list.
    for (uint32_t i = world->ragdolls.count; i-- > 0;) {
        uint32_t slot = world->ragdolls.items[i];
        const Ragdoll *ragdoll = listed(world, i);
        if (ragdoll->rise_wanted && ragdoll->phase == RAGDOLL_LIVE && actor_at(world, slot)->alive)
            ragdoll_rise(world, slot);
    }
    advance_blends(world);
}
