#include "sim/movement/goals.h"

#include "sim/actor/actor.h"
#include "sim/movement/avoidance.h"
#include "sim/movement/flight.h"
#include "sim/movement/goal_snap.h"
#include "sim/movement/leaps.h"
#include "sim/movement/queues.h"

#define LONGEST_FALL 200.0f
#define RESCUE 3.0f
#define DEAD_END_TOLERANCE 0.05f
// A flyer that found no way heeds what becomes of the props this near to it and its goal.
#define SURROUNDINGS 40.0f
// After arriving at an actor, it follows again once that actor is this much further off.
#define SLACK 0.25f
#define SAME_HEIGHT 0.02f
enum { HELD_UP_TICKS = TICK_RATE, STUCK_TICKS = 2 * TICK_RATE };
enum { STRAIGHTEN_TICKS = 32, CORNER_TICKS = 8 };
// However far off a goal is, the way to it allows for where it was no longer ago than this.
enum { STALEST_TICKS = TICK_RATE / 2 };
// After this many searches for one polygon, with no long pause, one search for all is cheaper.
enum { POPULAR_SEARCHES = 6, DEMAND_TICKS = TICK_RATE };

void goals_locate(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Level *level = world_level(world);
    motion->mesh = level_navmesh_for(level, (NavSize){actor->traits.radius, actor->traits.height},
                                     actor->traits.abilities);
    route_clear(&motion->route);
    motion->planned = false;
    motion->waypoints.count = 0;
    Vec3 position = actor->pose.position;
    // One that was put a little off the mesh is left there, until it is told to go somewhere.
    bool found =
        level_snap_to_navmesh(level, motion->mesh, position, LONGEST_FALL, &motion->route.at) ||
        (motion->intent != INTENT_NONE &&
         level_nearest(level, motion->mesh, position, RESCUE + actor->traits.radius, ANY_ISLAND,
                       &motion->route.at));
    if (!found) motion->route.at.poly = 0;
    route_place(&motion->route, motion->route.at);
    motion->level_poly = 0;
}

// Counts one more search for it.
static bool is_popular(World *world, PolyRef poly) {
    Demand *demand = &world->demands[(poly * 0x9e3779b1U >> 16) % COUNT_OF(world->demands)];
    bool goes_on = demand->poly == poly && world->tick - demand->tick <= DEMAND_TICKS;
    *demand = (Demand){poly, goes_on ? demand->searches + 1 : 1, world->tick};
    return demand->searches > POPULAR_SEARCHES;
}

// A dragged corridor follows the goal's own wanderings, so it is good only for so long.
static bool may_drag(const Motion *motion, Vec3 end) {
    const Route *route = &motion->route;
    return motion->planned && motion->reaches && route->corridor.count && !route->link &&
           route->drift + vec3_distance(route->end.position, end) <
               1 + 0.25f * vec3_distance(route->at.position, end);
}

// Any thread may follow a goal that has kept to its height and its polygon.
static bool keep_up(Motion *motion, Vec3 goal) {
    Vec3 end = {goal.x, motion->route.end.position.y, goal.z};
    if (fabsf(goal.y - motion->planned_for.y) > SAME_HEIGHT || !may_drag(motion, end) ||
        !route_nudge_end(&motion->route, motion->mesh, end))
        return false;
    motion->planned_for = goal;
    return true;
}

static void plan(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Route *route = &motion->route;
    NavPoint end;
    bool reaches = goal_snap_find(world, slot, &end), could_drag = may_drag(motion, end.position);
    if (!motion->planned) motion->waypoints.count = motion->avoidance.link = 0;
    motion->planned = true;
    motion->planned_for = motion->goal.point;
    motion->reaches = reaches;
    if (!could_drag || !route_drag_end(route, world->arena, motion->mesh, end.position))
        route_plan(route, world->arena, motion->mesh, end, is_popular(world, end.poly));
}

// The further off a goal is, the further it can move before that changes the way there.
static inline bool needs_plan(const World *world, const Actor *actor, const Motion *motion,
                              Vec3 goal) {
    if (!motion->planned || vec3_equal(goal, motion->planned_for)) return !motion->planned;
    float moved = vec3_distance(goal, motion->planned_for), least = motion->reaches ? 0.02f : 0.25f;
    bool stale = motion->reaches & (((uint32_t)world->tick + actor->id) % STALEST_TICKS == 0);
    return moved > least + (stale ? 0 : 0.05f * vec3_distance(actor->pose.position, goal));
}

static bool is_done(const Motion *motion) {
    return motion->status == MOVE_ARRIVED && !motion->goal.actor.id;
}

bool goals_need_care(const World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    if (motion->intent != INTENT_GOAL || is_done(motion) || !motion->route.at.poly) return false;
    if (motion->route.link || motion->avoidance.link || motion->route.corridor.count == 0)
        return true;
    Vec3 goal = place_position(world, &motion->goal);
    return needs_plan(world, actor_at(world, slot), motion, goal) && !keep_up(motion, goal);
}

void goals_prepare(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Vec3 goal = place_position(world, &motion->goal);
    if (needs_plan(world, actor_at(world, slot), motion, goal)) plan(world, slot);
}

void goals_set_status(Motion *motion, MoveStatus status) {
    if (motion->status == status) return;
    motion->status = status;
    motion->avoidance.wary &= status != MOVE_ARRIVED;
    motion->progress_ticks = 0;
}

void goals_announce(World *world, uint32_t slot) {
    MoveStatus status = motion_at(world, slot)->status;
    if (status != MOVE_ARRIVED && status != MOVE_STUCK) return;
    world_queue(world, (Event){.kind = status == MOVE_ARRIVED ? EVENT_ARRIVED : EVENT_STUCK,
                               .target = actor_ref(world, slot)});
}

typedef struct {
    Vec3 offset;     // to the next point to make for
    float remaining; // to the goal, at least
    bool last;
} Leg;

// Near a point, only getting nearer counts; circling it does not.
static void watch_progress(World *world, uint32_t slot, const Leg *leg, float speed) {
    Motion *motion = motion_at(world, slot);
    Vec3 position = actor_at(world, slot)->pose.position;
    if (motion->progress_ticks++ == 0) {
        motion->progress_from = position;
        motion->nearest = leg->remaining;
    }
    bool closing_in =
        leg->last && leg->remaining < 3 && !motion->goal.actor.id && motion->nearest < 3;
    float gained = closing_in ? 2 * (motion->nearest - leg->remaining)
                              : vec3_distance(position, motion->progress_from);
    if (gained >= minf(0.5f * speed, 0.5f)) {
        motion->progress_ticks = 0;
        if (motion->reaches) goals_set_status(motion, MOVE_MOVING);
    } else if (motion->progress_ticks > STUCK_TICKS && motion->reaches) {
        if (motion->status != MOVE_STUCK && queues_explain_delay(world, slot)) {
            motion->progress_ticks = HELD_UP_TICKS + 1;
        } else {
            goals_set_status(motion, MOVE_STUCK);
        }
    }
}

static uint32_t survey_props(const Flyer *flyer, Vec3 goal) {
    return obstacles_fingerprint(&flyer->mover, bounds_grown(bounds_of(goal, goal), SURROUNDINGS));
}

static void plan_flight(World *world, Motion *motion, const Flyer *flyer, Vec3 goal) {
    PointArray *path = &world->resources->points;
    path->count = 0;
    motion->reaches =
        flight_clear(flyer, (Segment){flyer->center, goal}) || flight_plan(flyer, goal, path);
    motion_set_waypoints(world, motion, path);
    if (!motion->reaches) motion->surroundings = survey_props(flyer, goal);
    motion->planned = true;
    motion->planned_for = goal;
}

// A search is dear, so it waits for the goal to move well away, or for a prop to bar or clear the
// way. A straight line is checked often.
static bool flight_is_stale(const World *world, const Motion *motion, const Flyer *flyer, Vec3 goal,
                            int64_t phase) {
    const PointArray *points = &motion->waypoints;
    if (motion->reaches && !points->count)
        return !flight_clear(flyer, (Segment){flyer->center, goal});
    if (vec3_distance(goal, motion->planned_for) > 2) return true;
    if (!motion->reaches) {
        return flight_clear(flyer, (Segment){flyer->center, goal}) ||
               (phase % STRAIGHTEN_TICKS == 0 && survey_props(flyer, goal) != motion->surroundings);
    }
    Ray next = {flyer->center, points->items[points->count - 1], flyer->radius / 2};
    return world->obstacle_count && obstacles_block(&flyer->mover, next);
}

static void pass_waypoints(PointArray *points, const Flyer *flyer, bool cut_corners) {
    Flyer roomy = *flyer;
    roomy.radius += 0.1f;
    while (points->count > 1 &&
           (vec3_distance(points->items[points->count - 1], flyer->center) < 0.15f ||
            (cut_corners &&
             flight_clear(&roomy, (Segment){flyer->center, points->items[points->count - 2]}))))
        points->count--;
}

static Leg leg_in_air(World *world, uint32_t slot, Vec3 goal) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    int64_t phase = world->tick + actor->id;
    bool due = phase % CORNER_TICKS == 0;
    if (due && motion->progress_ticks > HELD_UP_TICKS && !motion->avoidance.wary &&
        world->obstacle_count) {
        motion->avoidance.wary = true;
        motion->planned = false;
    }
    Flyer flyer = flight_body(actor, obstacles_planner(world, slot));
    Vec3 from = flyer.center;
    goal = vec3_add(goal, vec3_sub(from, actor->pose.position));
    if (!motion->planned || (due && flight_is_stale(world, motion, &flyer, goal, phase)))
        plan_flight(world, motion, &flyer, goal);
    PointArray *points = &motion->waypoints;
    pass_waypoints(points, &flyer, due);
    if (points->count == 1 && motion->reaches) points->count = 0; // the last is where the goal was
    Vec3 next = points->count ? points->items[points->count - 1] : motion->reaches ? goal : from;
    float beyond = points->count > 1 ? vec3_distance(next, points->items[0]) : 0;
    return (Leg){vec3_sub(next, from), vec3_distance(next, from) + beyond, points->count <= 1};
}

// At a lift it waits, until the lift's script takes it aboard.
static bool is_leap(const Motion *motion, uint32_t link) {
    return link && !navmesh_link_owner(motion->mesh, link);
}

static Leg leg_round_props(World *world, uint32_t slot, float speed) {
    const Motion *motion = motion_at(world, slot);
    const PointArray *points = &motion->waypoints;
    avoidance_advance(world, slot, maxf(0.1f, speed * TICK_SECONDS));
    Vec3 next = points->items[points->count - 1];
    Vec3 offset = vec3_flat(vec3_sub(next, actor_at(world, slot)->pose.position));
    if (points->count == 2 && is_leap(motion, motion->avoidance.link))
        leap_try(world, slot, motion->avoidance.link, (Segment){next, points->items[0]}, speed);
    return (Leg){offset, vec3_length(offset) + vec3_distance(next, points->items[0]), false};
}

static Leg leg_on_mesh(World *world, uint32_t slot, Vec3 goal, float speed) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Route *route = &motion->route;
    Vec3 position = actor->pose.position;
    if (needs_plan(world, actor, motion, goal)) plan(world, slot);
    if (route->corridor.count == 0) {
        navmesh_limit_leaps(motion->mesh, actor->traits.abilities.leaps);
        route_plan(route, world->arena, motion->mesh, route->end, false);
    }
    if (motion->waypoints.count) return leg_round_props(world, slot, speed);
    int64_t phase = world->tick + actor->id;
    if (route->fresh || (phase % STRAIGHTEN_TICKS == 0 && !route->corner_is_end))
        route_straighten(route, motion->mesh);
    if (phase % CORNER_TICKS == 0) route_check_corner(route);
    // Turning early can put it in a notch of the wall. Then it goes right up to the corner.
    bool held_up = motion->progress_ticks > HELD_UP_TICKS;
    if (held_up && vec3_is_zero(actor->velocity)) route->corner_known = false;
    route_find_corner(route, motion->mesh, held_up ? 0.002f : maxf(0.03f, speed * TICK_SECONDS));
    Vec3 offset = vec3_flat(vec3_sub(route->corner, position));
    if (route->link) {
        if (route->corner_is_end && is_leap(motion, route->link))
            leap_try(world, slot, route->link, (Segment){route->end.position, route->landing},
                     speed);
        return (Leg){offset, INFINITY, false};
    }
    if (!route->corner_is_end)
        return (Leg){
            offset, vec3_length(offset) + vec3_distance(route->corner, route->end.position), false};
    // An actor beside a wall stands off the mesh, and is reached by getting near the actor itself.
    float remaining = motion->goal.actor.id && motion->reaches ? vec3_flat_distance(goal, position)
                                                               : vec3_length(offset);
    return (Leg){offset, vec3_length(offset) < 0.05f ? 0 : remaining, true};
}

// The last corner of the way to an actor may be under that actor, where nobody can get to it.
static bool is_held_up_by_goal(const Actor *actor, const Motion *motion, const Leg *leg,
                               float tolerance) {
    return motion->progress_ticks > HELD_UP_TICKS && motion->goal.actor.id && motion->reaches &&
           !leg->last && leg->remaining <= 1.5f * tolerance &&
           vec3_flat_distance(motion->goal.point, actor->pose.position) <= tolerance;
}

static Vec3 pursue(World *world, uint32_t slot, float speed) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (is_done(motion)) return (Vec3){0};
    Vec3 goal = place_position(world, &motion->goal);
    Leg leg = {.last = true};
    if (actor->traits.movement == MOVEMENT_FLY) {
        leg = leg_in_air(world, slot, goal);
    } else if (motion->route.at.poly) {
        leg = leg_on_mesh(world, slot, goal, speed);
    } else {
        motion->reaches = false;
    }
    float tolerance = motion->reaches ? goal_tolerance(world, slot) : DEAD_END_TOLERANCE;
    float near = tolerance + (motion->status == MOVE_ARRIVED ? SLACK : 0);
    if (is_held_up_by_goal(actor, motion, &leg, near)) {
        motion->status = MOVE_ARRIVED; // it stays held up, for as long as that lasts
        return (Vec3){0};
    }
    bool there = leg.last && leg.remaining <= near;
    // It would have boarded by now, had the platform not left.
    if (there && motion->to_berth)
        motion->reaches = vec3_flat_distance(goal, actor->pose.position) <= tolerance + SLACK;
    if (!motion->reaches || there) {
        goals_set_status(motion, motion->reaches ? MOVE_ARRIVED : MOVE_UNREACHABLE);
    } else if (motion->status != MOVE_STUCK) {
        goals_set_status(motion, MOVE_MOVING);
    }
    if (there) return (Vec3){0};
    watch_progress(world, slot, &leg, speed);
    float braking = maxf(leg.remaining - tolerance + 0.03f, leg.last ? 0 : 0.3f);
    speed = minf(speed, minf(sqrtf(actor->traits.acceleration * braking), braking * TICK_RATE));
    return vec3_scale(vec3_normalized(leg.offset), speed);
}

Vec3 goals_wish(World *world, uint32_t slot) {
    const Motion *motion = motion_at(world, slot);
    float speed = motion->speed < 0 ? actor_at(world, slot)->traits.speed : motion->speed;
    if (motion->intent == INTENT_GOAL) return pursue(world, slot, speed);
    return motion->intent == INTENT_DIRECTION ? vec3_scale(motion->direction, speed) : (Vec3){0};
}
