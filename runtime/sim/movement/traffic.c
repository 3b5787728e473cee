#include "sim/movement/traffic.h"

#include "base/prefetch.h"
#include "sim/actor/riding.h"
#include "sim/animation/clip_travel.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/character.h"
#include "sim/movement/avoidance.h"
#include "sim/movement/boarding.h"
#include "sim/movement/contacts.h"
#include "sim/movement/doors.h"
#include "sim/movement/goal_snap.h"
#include "sim/movement/goals.h"
#include "sim/movement/leaps.h"
#include "sim/movement/off_mesh.h"
#include "sim/movement/queues.h"
#include "sim/movement/travel.h"

// One that stands gives way less readily than one that walks.
#define STANDING_GIVE 0.3f
#define YIELDING_GIVE 4.0f
// Of its height: a flyer that rests on a prop is not shoved off it.
#define HOVER 0.02f
enum { FETCH_AHEAD = 6 };

enum {
    DEFER_SET_OUT = 1,
    DEFER_ANNOUNCE = 2,
    DEFER_SETTLE = 4,
    DEFER_ADVANCE = 8,
    DEFER_REFILE = 16,
    DEFER_PLAN = 32,
    DEFER_DIVERT = 64
};

// Puts a walker on its navmesh. One that was in the air starts to fall.
static void place_walker(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    goals_locate(world, slot);
    if (motion->off_mesh || off_mesh_begin(world, slot) || !motion->route.at.poly) return;
    Vec3 floor = motion->route.at.position =
        level_settle(world_level(world), motion->route.at.position);
    motion->lift = actor->pose.position.y - floor.y > 0.05f ? actor->pose.position.y - floor.y : 0;
    actor->pose.position = vec3_raised(floor, motion->lift);
    actor_moved(world, slot);
}

static void describe(const Actor *actor, CrowdAgent *agent) {
    const Traits *traits = &actor->traits;
    agent->position = actor->pose.position;
    agent->velocity = vec3_flat(actor->velocity);
    agent->radius = traits->radius;
    agent->height = traits->height;
    agent->id = actor->id;
    agent->solid = traits->solid;
    agent->wish = agent->goal = (Vec3){0};
    agent->give = agent->half_x = agent->half_z = 0;
}

static void describe_obstacle(const World *world, uint32_t slot, CrowdAgent *agent) {
    const Actor *actor = actor_at(world, slot);
    describe(actor, agent);
    agent->solid &= !actor->held;
    Movement movement = actor->traits.movement;
    if (movement != MOVEMENT_BODY && (movement != MOVEMENT_NONE || !actor_is_box(actor))) return;
    Footprint box = actor_footprint(actor);
    agent->position = box.base;
    agent->forward = box.forward;
    agent->height = box.height - riding_step(world, slot);
    agent->radius = 0;
    agent->half_x = box.half_x;
    agent->half_z = box.half_z;
}

// The clip's velocity is had at once. Like one told to go in a direction, it steers round nobody.
__attribute__((cold)) static void begin_clip_travel(World *world, uint32_t slot,
                                                    CrowdAgent *agent) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 velocity = clip_travel_plan(world, slot);
    describe(actor, agent);
    if (actor->traits.movement == MOVEMENT_FLY) {
        agent->position.y += HOVER * agent->height;
        if (actor->alive) motion->drive.y = velocity.y;
    }
    agent->velocity = agent->wish = vec3_flat(velocity);
    agent->acceleration = 0;
    agent->give = (vec3_is_zero(agent->wish) ? STANDING_GIVE : 1) /
                  (actor->traits.radius * actor->traits.radius);
    agent->clear_ahead = -INFINITY;
    agent->ignored = 0;
    agent->goal = motion->goal.point;
}

// For a walker or a flyer.
static void begin_travel(World *world, uint32_t slot, CrowdAgent *agent) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (motion->by_clip && !motion->leap.ticks) {
        begin_clip_travel(world, slot, agent);
        return;
    }
    bool yielding = motion->yield_ticks > 0 && motion->yield_ticks--;
    Vec3 wish = yielding           ? (Vec3){0}
                : motion->off_mesh ? boarding_wish(world, slot)
                                   : goals_wish(world, slot);
    describe(actor, agent);
    if (motion->leap.ticks) {
        agent->solid = false;
        return;
    }
    float most = actor->traits.acceleration * TICK_SECONDS;
    bool flies = actor->traits.movement == MOVEMENT_FLY;
    if (flies) {
        agent->position.y += HOVER * agent->height;
        if (actor->alive) motion->drive.y += clampf(wish.y - motion->drive.y, -most, most);
    }
    agent->velocity = vec3_flat(motion->drive);
    agent->wish = vec3_flat(wish);
    bool airborne = !actor->grounded && !(flies && actor->alive);
    agent->acceleration = airborne ? 0 : actor->traits.acceleration;
    agent->give = (yielding             ? YIELDING_GIVE
                   : vec3_is_zero(wish) ? STANDING_GIVE
                                        : 1) /
                  (actor->traits.radius * actor->traits.radius);
    // Something told to go in a direction goes that way, whoever is there.
    agent->clear_ahead = -INFINITY;
    agent->ignored = 0;
    if (motion->intent != INTENT_GOAL || (motion->off_mesh && motion->riding->footwork.guided))
        return;
    agent->clear_ahead =
        vec3_flat_distance(motion->goal.point, actor->pose.position) - goal_tolerance(world, slot);
    agent->ignored = motion->goal.actor.id;
    agent->goal = motion->goal.point;
}

static void steer_character(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    bool guided = motion->riding && motion->riding->footwork.guided;
    bool waiting = motion->yield_ticks > 0 && motion->yield_ticks--;
    // Bullet has moved it, so its place on the navmesh catches up.
    if (motion->intent == INTENT_GOAL && !guided) {
        if (motion->mesh && motion->planned && motion->route.at.poly) {
            route_slide(&motion->route, world->arena, motion->mesh, actor->pose.position);
            motion->route.at.position.y = actor->pose.position.y;
        }
        if (!motion->mesh || !motion->planned ||
            vec3_flat_distance(motion->route.at.position, actor->pose.position) > 1)
            goals_locate(world, slot);
    }
    Vec3 wish = motion->by_clip ? clip_travel_plan(world, slot)
                : guided        ? boarding_wish(world, slot)
                : waiting       ? (Vec3){0}
                                : goals_wish(world, slot);
    if (motion->leap.ticks) return;
    if (motion->by_clip) actor->velocity = vec3_raised(wish, actor->velocity.y);
    character_steer(world, slot, wish);
    travel_turn(world, slot, wish);
}

static void stand(World *world, uint32_t slot) {
    if (motion_at(world, slot)->intent == INTENT_GOAL)
        motion_at(world, slot)->status = MOVE_UNREACHABLE;
    Actor *actor = actor_at(world, slot);
    if (motion_at(world, slot)->by_clip) clip_travel_plan(world, slot); // for its turn
    float yaw = actor->yaw;
    bool turned = actor->traits.movement != MOVEMENT_BODY && travel_turn(world, slot, (Vec3){0});
    if (turned || !riding_parent(world, slot).id) motion_at(world, slot)->turning = turned;
    if (actor->traits.blocks_nav) doors_notice(world, slot);
    if (!turned) return;
    riding_note_turn(world, slot, yaw);
    if (actor_is_box(actor)) bodies_release(world, slot);
    actor_moved(world, slot);
}

// For any actor, on one thread.
static void set_out(World *world, uint32_t slot, CrowdAgent *agent) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Movement movement = actor->traits.movement;
    MoveStatus before = motion->status;
    if (motion->limp || (actor->traits.platform && !actor->held)) {
        describe_obstacle(world, slot, agent);
        return;
    }
    if (actor->held) {
        stand(world, slot);
        describe_obstacle(world, slot, agent);
    } else if (motion->leap.ticks) {
        travel_turn(world, slot, vec3_sub(motion->leap.to, motion->leap.from));
        leap_step(world, slot);
        *agent = (CrowdAgent){.position = actor->pose.position};
    } else if (movement == MOVEMENT_WALK || movement == MOVEMENT_FLY) {
        if (movement == MOVEMENT_WALK && !motion->mesh) place_walker(world, slot);
        begin_travel(world, slot, agent);
    } else {
        (movement == MOVEMENT_CHARACTER ? steer_character : stand)(world, slot);
        describe_obstacle(world, slot, agent);
    }
    if (motion->status != before) goals_announce(world, slot);
    if (world->obstacle_count && movement != MOVEMENT_FLY && avoidance_due(world, slot))
        avoidance_plan(world, slot);
}

_Static_assert(sizeof(Actor) % CACHE_LINE == 0 && sizeof(Motion) % CACHE_LINE == 0,
               "a new field comes out of `spare`");
// How much of a walker's Motion it takes to move it, and to find its way.
enum { TO_MOVE = offsetof(Motion, route.corridor), TO_SET_OUT = offsetof(Motion, leap.done) };

// Once slots have been reused, spawn order jumps about in memory, and the processor cannot guess
// it.
PREFETCHER void fetch_actor(const World *world, uint32_t index, size_t of_motion) {
    prefetch_lines(actor_at(world, world->order.items[index]), offsetof(Actor, traits.senses));
    prefetch_lines(motion_at(world, world->order.items[index]), of_motion);
}

// For a walker on its navmesh, from any thread. Gives the step that it defers, if any.
static uint8_t set_out_walking(World *world, uint32_t index, uint8_t with_care) {
    uint32_t slot = world->order.items[index];
    MoveStatus before = motion_at(world, slot)->status;
    if (goals_need_care(world, slot)) return with_care;
    begin_travel(world, slot, &world->resources->crowd.agents.items[index]);
    return (motion_at(world, slot)->status != before ? DEFER_ANNOUNCE : 0) |
           (world->obstacle_count && avoidance_due(world, slot) ? DEFER_DIVERT : 0);
}

static void set_out_in_batch(void *context, uint32_t from, uint32_t to) {
    World *world = context;
    Resources *resources = world->resources;
    for (uint32_t i = from; i < to; i++) {
        if (i + FETCH_AHEAD < world->order.count) {
            fetch_actor(world, i + FETCH_AHEAD, TO_SET_OUT);
            prefetch_lines(&resources->crowd.agents.items[i + FETCH_AHEAD], sizeof(CrowdAgent));
        }
        uint32_t slot = world->order.items[i];
        Motion *motion = motion_at(world, slot);
        if (motion->facing) place_position(world, &motion->face);
        bool walking = actor_at(world, slot)->traits.movement == MOVEMENT_WALK && motion->mesh &&
                       !motion->leap.ticks && !motion->off_mesh;
        resources->deferred.items[i] =
            walking ? set_out_walking(world, i, DEFER_PLAN) : DEFER_SET_OUT;
    }
}

static void set_out_planned(void *context, uint32_t from, uint32_t to) {
    World *world = context;
    uint8_t *deferred = world->resources->deferred.items;
    for (uint32_t i = from; i < to; i++) {
        if (deferred[i] == DEFER_PLAN) deferred[i] = set_out_walking(world, i, DEFER_SET_OUT);
    }
}

// Lists the places in spawn order of those that have deferred any of these steps.
static const IndexArray *list_deferring(const World *world, uint8_t wanted) {
    Resources *resources = world->resources;
    IndexArray *list = &resources->busy;
    array_reserve(NULL, list, world->order.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        list->items[count] = i;
        count += (resources->deferred.items[i] & wanted) != 0;
    }
    list->count = count;
    return list;
}

// Only the search itself needs the arena, and so one thread.
static void make_plans(World *world) {
    const IndexArray *list = list_deferring(world, DEFER_PLAN);
    for (uint32_t k = 0; k < list->count; k++) {
        if (k + 2 < list->count) fetch_actor(world, list->items[k + 2], sizeof(Motion));
        goals_prepare(world, world->order.items[list->items[k]]);
    }
    if (list->count)
        thread_pool_run(world->resources->pool, world->order.count, set_out_planned, world);
}

// After its step. Gives whether it has moved or turned.
static bool turn(const World *world, uint32_t index) {
    uint32_t slot = world->order.items[index];
    const Crowd *crowd = &world->resources->crowd;
    bool wishes = !vec3_is_zero(crowd->agents.items[index].wish);
    return travel_turn(world, slot, wishes ? crowd_outcome(crowd, index)->velocity : (Vec3){0}) ||
           !vec3_is_zero(actor_at(world, slot)->velocity);
}

// Gives the step that it defers, if any.
static uint8_t advance_alone(World *world, uint32_t index) {
    uint32_t slot = world->order.items[index];
    travel_advance(world, slot, crowd_outcome(&world->resources->crowd, index), true);
    return turn(world, index) && !actor_nudged(world, slot) ? DEFER_REFILE : 0;
}

PREFETCHER void fetch_traveller(const World *world, uint32_t index) {
    const Crowd *crowd = &world->resources->crowd;
    prefetch_bytes(crowd_outcome(crowd, index), sizeof(CrowdOutcome));
    fetch_actor(world, index, TO_MOVE);
    __builtin_prefetch(&crowd->agents.items[index].give);
    __builtin_prefetch(&crowd->agents.items[index].wish.z);
    const Shape *shape = grid_shape(world->grid, world->order.items[index]);
    __builtin_prefetch(shape);
    __builtin_prefetch(shape + 1);
}

// Gives whether it took a step.
static bool step(World *world, uint32_t index) {
    const Crowd *crowd = &world->resources->crowd;
    uint8_t *deferred = &world->resources->deferred.items[index];
    *deferred = contacts_matter(world, index) ? DEFER_SETTLE : 0;
    if (!(crowd->agents.items[index].give > 0)) return false;
    if (travel_advance(world, world->order.items[index], crowd_outcome(crowd, index), false))
        return true;
    *deferred |= DEFER_ADVANCE;
    return false;
}

// An actor's turn waits for the sums of its step, and its new shape for those of its turn. So each
// round does these three for different actors, which the processor can overlap.
static void advance_in_batch(void *context, uint32_t from, uint32_t to) {
    World *world = context;
    bool stepped = false, moved = false;
    for (uint32_t i = from; i < to + 2; i++) {
        if (i < to && i + FETCH_AHEAD < world->order.count) fetch_traveller(world, i + FETCH_AHEAD);
        if (moved && !actor_nudged(world, world->order.items[i - 2]))
            world->resources->deferred.items[i - 2] |= DEFER_REFILE;
        moved = stepped && turn(world, i - 1);
        stepped = i < to && step(world, i);
    }
}

static void do_deferred(World *world) {
    const Resources *resources = world->resources;
    const IndexArray *list = list_deferring(world, UINT8_MAX);
    for (uint32_t k = 0; k < list->count; k++) {
        if (k + 2 < list->count) {
            fetch_actor(world, list->items[k + 2], sizeof(Motion));
            __builtin_prefetch(grid_shape(world->grid, world->order.items[list->items[k + 2]]) + 1);
        }
        uint32_t i = list->items[k], slot = world->order.items[i];
        uint8_t deferred = resources->deferred.items[i];
        if (deferred & DEFER_SET_OUT) set_out(world, slot, &resources->crowd.agents.items[i]);
        if (deferred & DEFER_ANNOUNCE) goals_announce(world, slot);
        if (deferred & DEFER_DIVERT) avoidance_plan(world, slot);
        if (deferred & DEFER_SETTLE) contacts_settle(world, i);
        if (deferred & DEFER_ADVANCE) deferred = advance_alone(world, i);
        if (deferred & DEFER_REFILE) actor_moved(world, slot);
    }
}

// Each actor has the agent whose index is its place in spawn order.
void traffic_step(World *world) {
    _Static_assert((int)MOST_ACTORS <= CROWD_MOST_AGENTS, "the crowd can rank every actor");
    Resources *resources = world->resources;
    uint32_t count = world->order.count;
    world_begin_pass(world, PASS_PATHS);
    doors_step(world);
    queues_step(world);
    resources->snapped_goal.mesh = NULL;
    array_resize(NULL, &resources->crowd.agents, count);
    array_resize(NULL, &resources->deferred, count);
    thread_pool_run(resources->pool, count, set_out_in_batch, world);
    make_plans(world);
    do_deferred(world);
    world_begin_pass(world, PASS_CROWD);
    crowd_step(&resources->crowd, resources->pool, TICK_SECONDS);
    world_begin_pass(world, PASS_TRAVEL);
    thread_pool_run(resources->pool, count, advance_in_batch, world);
    do_deferred(world);
}
