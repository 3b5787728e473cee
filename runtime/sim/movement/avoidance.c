#include "sim/movement/avoidance.h"

#include "sim/actor/actor.h"
#include "sim/movement/goal_snap.h"
#include "sim/movement/obstacles.h"

enum { LOOK_TICKS = 16, PASS_TICKS = 4, RENEW_TICKS = 8 * LOOK_TICKS, WEDGED_TICKS = TICK_RATE };
// The searches that a tick pays for, on average, in the steps that they count.
enum { WORK_PER_TICK = 20000, CHECK_WORK = 10 };
#define LOOK_AHEAD 2.0f
#define GRAZE 0.6f // of its radius: steering takes it past what comes no nearer to its line

static int64_t work_owed(const World *world) {
    return world->avoidance_paid - world->tick * WORK_PER_TICK;
}

static void spend(World *world, uint32_t work) {
    if (work_owed(world) < 0) world->avoidance_paid -= work_owed(world);
    world->avoidance_paid += work;
}

static bool is_wedged(const Motion *motion) {
    return motion->progress_ticks > WEDGED_TICKS;
}

static bool link_is_barred(const Mover *mover, const Motion *motion) {
    const Route *route = &motion->route;
    return route->link && !navmesh_link_owner(motion->mesh, route->link) &&
           !obstacles_allow_leap(mover, route->link,
                                 (Segment){route->end.position, route->landing});
}

static bool is_barred_ahead(const World *world, uint32_t slot) {
    const Motion *motion = motion_at(world, slot);
    const Route *route = &motion->route;
    Mover mover = obstacles_planner(world, slot);
    if (is_wedged(motion)) {
        if (link_is_barred(&mover, motion)) return true;
        mover.strength = 0;
    } else {
        mover.size.radius *= GRAZE;
    }
    ObstacleSet obstacles = obstacles_on_mesh(&mover, motion->mesh);
    const PointArray *waypoints = &motion->waypoints;
    Vec3 next = waypoints->count ? waypoints->items[waypoints->count - 1] : route->corner;
    return bypass_needed(&obstacles, (Segment){route->at.position, next},
                         !waypoints->count && route->corner_is_end && !route->link, LOOK_AHEAD);
}

static bool is_time_to_look(const World *world, uint32_t slot, uint32_t period) {
    return ((uint32_t)world->tick + actor_at(world, slot)->id) % period == 0;
}

// Those who are held up come before those who only look over a new route.
bool avoidance_due(const World *world, uint32_t slot) {
    const Motion *motion = motion_at(world, slot);
    if (motion->intent != INTENT_GOAL || motion->status == MOVE_ARRIVED || !motion->planned ||
        !motion->mesh || !motion->route.corridor.count || motion->leap.ticks)
        return false;
    if (!motion->route.checked && work_owed(world) < WORK_PER_TICK / 2) return true;
    if (!is_time_to_look(world, slot, LOOK_TICKS) || work_owed(world) >= WORK_PER_TICK)
        return false;
    if (is_time_to_look(world, slot, RENEW_TICKS) && motion->waypoints.count) return true;
    if (motion->avoidance.failed && !is_time_to_look(world, slot, RENEW_TICKS / 2)) return false;
    return is_barred_ahead(world, slot) || (motion->waypoints.count && is_wedged(motion));
}

static bool route_is_barred(World *world, const Mover *mover, const Motion *motion) {
    PointArray *corners = &world->resources->points;
    ObstacleSet obstacles = obstacles_on_mesh(mover, motion->mesh);
    route_corners(&motion->route, motion->mesh, corners);
    for (uint32_t i = 1; i < corners->count; i++) {
        Segment leg = {corners->items[i - 1], corners->items[i]};
        spend(world, CHECK_WORK * (4 + (uint32_t)vec3_distance(leg.from, leg.to)));
        if (bypass_needed(&obstacles, leg, i + 1 == corners->count && !motion->route.link,
                          INFINITY))
            return true;
    }
    return link_is_barred(mover, motion);
}

static bool search(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Mover mover = obstacles_planner(world, slot);
    if (!motion->waypoints.count && !route_is_barred(world, &mover, motion)) return true;
    ObstacleSet obstacles = obstacles_on_mesh(&mover, motion->mesh);
    PointArray *path = &world->resources->points;
    NavPoint end = motion->route.end;
    if (motion->route.link) goal_snap_find(world, slot, &end); // beyond the link
    navmesh_limit_leaps(motion->mesh, actor_at(world, slot)->traits.abilities.leaps);
    Bypass bypass = bypass_search(&obstacles, motion->route.at, end, path);
    spend(world, bypass.work);
    motion_set_waypoints(world, motion, path);
    motion->avoidance.link = bypass.link;
    return bypass.found;
}

void avoidance_plan(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Avoidance *avoidance = &motion->avoidance;
    if (work_owed(world) >= WORK_PER_TICK / (is_time_to_look(world, slot, LOOK_TICKS) ? 1 : 2))
        return;
    motion->route.checked = true;
    avoidance->wary |= is_wedged(motion) && is_barred_ahead(world, slot);
    avoidance->failed = !search(world, slot);
    if (!avoidance->failed || !avoidance->wary) return;
    avoidance->wary = false; // there is nothing for it but to shove
    avoidance->failed = !search(world, slot) || is_wedged(motion);
}

void avoidance_advance(const World *world, uint32_t slot, float reached) {
    Motion *motion = motion_at(world, slot);
    PointArray *points = &motion->waypoints;
    Mover mover = obstacles_planner(world, slot);
    ObstacleSet obstacles = obstacles_on_mesh(&mover, motion->mesh);
    NavPoint at = motion->route.at;
    for (uint32_t kept = motion->avoidance.link ? 2 : 1; points->count > kept; points->count--) {
        if (vec3_flat_distance(at.position, points->items[points->count - 1]) > reached &&
            !(is_time_to_look(world, slot, PASS_TICKS) &&
              bypass_in_line(&obstacles, at, points->items[points->count - 2], points->count == 2)))
            return;
    }
    // Once the end is in sight, a plain route leads there and follows the goal.
    if (!motion->avoidance.link && bypass_in_line(&obstacles, at, points->items[0], true))
        motion->planned = false;
}

void avoidance_route(const World *world, uint32_t slot, PointArray *corners) {
    const Motion *motion = motion_at(world, slot);
    corners->count = 0;
    if (!motion->mesh || motion->intent != INTENT_GOAL) return;
    if (motion->waypoints.count) {
        array_push(NULL, corners, motion->route.at.position);
        for (uint32_t i = motion->waypoints.count; i > (motion->avoidance.link ? 1 : 0); i--)
            array_push(NULL, corners, motion->waypoints.items[i - 1]);
    } else if (motion->planned && motion->route.corridor.count) {
        route_corners(&motion->route, motion->mesh, corners);
    }
}
