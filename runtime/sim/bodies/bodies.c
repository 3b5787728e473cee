#include "sim/bodies/bodies.h"

#include "sim/actor/actor.h"
#include "sim/actor/lists.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/bodies/character.h"
#include "sim/bodies/tunnelling.h"
#include "sim/bodies/waking.h"
#include "sim/query/query.h"
#include "sim/ragdoll/step.h"
#include "sim/ragdoll/terrain.h"

#define FASTEST 80.0f
#define FASTEST_SPIN 30.0f
// Bullet is rebuilt early if it holds this many more bodies than a step needs.
enum { MOST_UNUSED = 256 };

static bool moves_by_body(const Traits *traits) {
    return traits->movement == MOVEMENT_BODY || traits->movement == MOVEMENT_CHARACTER;
}

static Shape body_shape(const World *world, const Actor *actor) {
    return actor->traits.movement == MOVEMENT_CHARACTER ? character_capsule(world, actor)
                                                        : actor_shape(actor);
}

static void add_body(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (motion->body) return;
    Shape shape = body_shape(world, actor);
    bool resting = actor->traits.movement == MOVEMENT_BODY && motion->resting;
    BodyDesc desc = {
        .kind = shape.kind,
        .half = shape.half,
        .mass = moves_by_body(&actor->traits) && !resting ? actor->traits.mass : 0,
        .steered = actor->traits.movement == MOVEMENT_CHARACTER,
        .resting = resting,
        .ghostly = !actor->traits.solid,
    };
    motion->body =
        physics_add(world->resources->physics, &desc,
                    &(BodyState){shape.center, shape.rotation, actor->velocity, motion->spin});
}

static void remove_body(World *world, Motion *motion) {
    if (motion->body) physics_remove(world->resources->physics, motion->body);
    motion->body = 0;
}

static bool holds_bodies_back(const Actor *actor) {
    return actor->traits.solid && actor->traits.movement != MOVEMENT_WALK &&
           actor->traits.movement != MOVEMENT_FLY && !actor_is_limp(actor) && !actor->held;
}

void bodies_release(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    remove_body(world, motion_at(world, slot));
    waking_disturb(world, slot);
    if (!holds_bodies_back(actor)) return;
    Shape shape = actor_shape(actor);
    const IndexArray *near = query_overlap(world, waking_reach(&shape));
    for (uint32_t i = 0; i < near->count; i++) {
        if (actor_at(world, near->items[i])->traits.movement == MOVEMENT_BODY)
            waking_disturb(world, near->items[i]);
        if (in_obstacle_grid(&actor->traits)) ragdolls_disturb(world, near->items[i]);
    }
}

void bodies_carried(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    if (!motion->body) return;
    Shape shape = body_shape(world, actor);
    BodyState state = {.center = shape.center, .rotation = shape.rotation};
    if (actor->traits.movement == MOVEMENT_NONE || motion->resting) {
        physics_move_fixed(world->resources->physics, motion->body, &state);
        return;
    }
    state.velocity = actor->velocity;
    state.spin = motion->spin;
    physics_set_state(world->resources->physics, motion->body, &state);
}

void bodies_forget(World *world) {
    for (uint32_t slot = 0; slot < world->motions.count; slot++) motion_at(world, slot)->body = 0;
    ragdolls_forget(world);
    physics_reset(world->resources->physics);
}

void bodies_push(World *world, uint32_t slot, Vec3 velocity, Vec3 spin) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->traits.movement != MOVEMENT_BODY || actor->held) return;
    actor->velocity = vec3_limited(vec3_add(actor->velocity, velocity), FASTEST);
    motion->spin = vec3_limited(vec3_add(motion->spin, spin), FASTEST_SPIN);
    waking_disturb(world, slot);
    if (motion->body)
        physics_set_velocity(world->resources->physics, motion->body, actor->velocity,
                             motion->spin);
}

// Every prop turns as a solid box of its size would.
void bodies_strike(World *world, uint32_t slot, Vec3 position, Vec3 impulse) {
    Shape shape = actor_shape(actor_at(world, slot));
    Vec3 velocity = vec3_scale(impulse, 1 / actor_at(world, slot)->traits.mass);
    Vec3 turn = quat_rotate(quat_inverse(shape.rotation),
                            vec3_cross(vec3_sub(position, shape.center), velocity));
    Vec3 squared = {shape.half.x * shape.half.x, shape.half.y * shape.half.y,
                    shape.half.z * shape.half.z};
    Vec3 spin = {3 * turn.x / (squared.y + squared.z), 3 * turn.y / (squared.x + squared.z),
                 3 * turn.z / (squared.x + squared.y)};
    bodies_push(world, slot, velocity, quat_rotate(shape.rotation, spin));
}

static void read_prop(World *world, uint32_t slot, const BodyState *state) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    actor->grounded = fabsf(state->velocity.y) < 0.05f;
    actor->velocity = state->velocity;
    motion->spin = state->spin;
    Vec3 down = quat_rotate(state->rotation, (Vec3){0, -actor_shape(actor).half.y, 0});
    actor->pose = (Pose){vec3_add(state->center, down), state->rotation};
    actor->yaw = vec3_yaw(quat_rotate(state->rotation, (Vec3){0, 0, 1}));
    actor->forward = yaw_forward(actor->yaw);
    actor_moved(world, slot);
    waking_count_step(world, slot);
}

// It hangs there, and is told so once a second for as long as it lives.
static void hold_fallen(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    remove_body(world, motion_at(world, slot));
    actor->velocity = motion_at(world, slot)->spin = (Vec3){0};
    if (actor->alive && world->tick % TICK_RATE == 0)
        world_queue(world, (Event){.kind = EVENT_FELL_OUT,
                                   .target = actor_ref(world, slot),
                                   .position = actor->pose.position});
}

static void list_awake(World *world, const IndexArray *bodies, IndexArray *awake) {
    awake->count = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        uint32_t slot = bodies->items[i];
        Motion *motion = motion_at(world, slot);
        if (motion->limp || actor_at(world, slot)->held) continue;
        if (motion->resting && actor_at(world, slot)->traits.movement == MOVEMENT_BODY) continue;
        if (motion->leap.ticks) {
            remove_body(world, motion);
        } else if (terrain_is_left_behind(world, actor_at(world, slot)->pose.position)) {
            hold_fallen(world, slot);
        } else {
            array_push(NULL, awake, slot);
        }
    }
    waking_spread(world, awake);
}

// The fixed actors and resting props that the awake could touch. One may be listed many times.
static void list_obstacles(World *world, const IndexArray *awake, IndexArray *obstacles) {
    obstacles->count = 0;
    for (uint32_t i = 0; i < awake->count; i++) {
        const IndexArray *near =
            query_overlap(world, waking_reach(grid_shape(world->grid, awake->items[i])));
        for (uint32_t k = 0; k < near->count; k++) {
            const Actor *other = actor_at(world, near->items[k]);
            if (holds_bodies_back(other) && (other->traits.movement == MOVEMENT_NONE ||
                                             motion_at(world, near->items[k])->resting))
                array_push(NULL, obstacles, near->items[k]);
        }
    }
}

static void prepare(World *world, uint32_t slot) {
    Physics *physics = world->resources->physics;
    const Actor *actor = actor_at(world, slot);
    add_body(world, slot);
    Shape shape = body_shape(world, actor);
    physics_need_level(physics, waking_reach(&shape));
    if (actor->traits.movement == MOVEMENT_CHARACTER)
        physics_steer(physics, motion_at(world, slot)->body, motion_at(world, slot)->drive);
}

static void follow(World *world, uint32_t slot) {
    Physics *physics = world->resources->physics;
    const Actor *actor = actor_at(world, slot);
    BodyId body = motion_at(world, slot)->body;
    BodyState state = physics_state(physics, body);
    Shape before = body_shape(world, actor);
    if (tunnelling_prevent(world, slot, &before, &state)) physics_set_state(physics, body, &state);
    if (actor->traits.movement == MOVEMENT_BODY) {
        read_prop(world, slot, &state);
    } else {
        character_follow(world, slot, &state);
    }
}

static bool has_loose_prop(const World *world, const IndexArray *awake) {
    for (uint32_t i = 0; i < awake->count; i++) {
        if (actor_at(world, awake->items[i])->traits.movement == MOVEMENT_BODY) return true;
    }
    return false;
}

void bodies_step(World *world) {
    Physics *physics = world->resources->physics;
    IndexArray *awake = &world->resources->members, *obstacles = &world->resources->chosen;
    const IndexArray *bodies = &actor_lists_of(world)->bodies;
    if (bodies->count) physics_start(physics);
    list_awake(world, bodies, awake);
    list_obstacles(world, awake, obstacles);
    // Dropping the limbs from Bullet costs as much as stepping them, so no tick does both.
    bool rebuilds = world->tick % REBUILD_TICKS == 0;
    uint32_t limbs = ragdolls_body_count(world);
    if ((rebuilds && limbs) ||
        physics_body_count(physics) > 2 * (awake->count + obstacles->count + limbs) + MOST_UNUSED)
        bodies_forget(world);
    bool has_limbs = ragdolls_prepare(world, !rebuilds, obstacles);
    if (has_limbs || awake->count) {
        for (uint32_t i = 0; i < awake->count; i++) prepare(world, awake->items[i]);
        for (uint32_t i = 0; i < obstacles->count; i++) add_body(world, obstacles->items[i]);
        physics_step(physics, has_limbs && !has_loose_prop(world, awake));
        for (uint32_t i = 0; i < awake->count; i++) follow(world, awake->items[i]);
    }
    ragdolls_follow(world);
}
