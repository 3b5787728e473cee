#include "sim/movement/goal_snap.h"

#include "sim/actor/actor.h"
#include "sim/movement/berth.h"
#include "sim/movement/obstacles.h"

#define UNDERFOOT 0.02f
#define SURE_HEIGHT 0.3f
#define TABLE 1.5f // ground that is further below a goal than this is a pit
#define KNEE 0.1f
#define POINT_TOLERANCE 0.1f

float goal_tolerance(const World *world, uint32_t slot) {
    const Motion *motion = motion_at(world, slot);
    const Actor *actor = actor_at(world, slot), *target = actor_find(world, motion->goal.actor);
    float touching = target && target->traits.solid && actor->traits.solid
                         ? actor->traits.radius + target->traits.radius
                         : 0;
    return motion->within < 0 ? touching + POINT_TOLERANCE : maxf(motion->within, touching + 0.02f);
}

// Whether nothing of the level parts the goal from the place where a walker would stand for it.
// `SnappedGoal.between` is then the line to try against props.
static bool is_open(const Level *level, SnappedGoal *snapped) {
    Vec3 goal = snapped->goal, ground = level_settle(level, snapped->point.position);
    if (vec3_flat_distance(goal, ground) < UNDERFOOT) {
        // It is in the air, or sunk in a slope. Under a floor it would be on another storey.
        Vec3 from = vec3_raised(goal, KNEE);
        snapped->between =
            (Ray){from, vec3_raised(ground, copysignf(UNDERFOOT, from.y - ground.y)), 0};
        return !bvh_blocked(level->bvh, snapped->between);
    }
    RayHit under;
    float floor = level_ground(level, goal, KNEE, GOAL_DROP, &under) ? under.position.y : goal.y;
    snapped->between = (Ray){vec3_raised(goal, KNEE), vec3_raised(ground, KNEE), 0};
    return fabsf(floor - ground.y) < limits_slack(level->limits) + 0.05f &&
           level_open_between(level, (Segment){goal, ground});
}

// All who chase one target ask the same, so the answer is kept.
static SnappedGoal *snap(const World *world, NavMesh *mesh, Vec3 goal) {
    SnappedGoal *last = &world->resources->snapped_goal;
    if (last->mesh == mesh && vec3_equal(last->goal, goal)) return last;
    *last = (SnappedGoal){.mesh = mesh, .goal = goal};
    if (!level_snap_to_navmesh(world_level(world), mesh, goal, GOAL_DROP, &last->point))
        return last;
    Vec3 point = last->point.position;
    last->found = (vec3_flat_distance(goal, point) < UNDERFOOT &&
                   fabsf(goal.y - point.y) < SURE_HEIGHT && goal.y < point.y + KNEE) ||
                  is_open(world_level(world), last);
    return last;
}

// Beside a prop on which the goal stands, and not under it.
static void step_aside(const Mover *mover, NavMesh *mesh, uint32_t island, NavPoint *end) {
    ObstacleSet obstacles = obstacles_on_mesh(mover, mesh);
    HullArray near = {0};
    Vec3 point = end->position;
    obstacles.gather(mover, bounds_of(point, point), &near);
    for (uint32_t i = 0; i < near.count; i++) {
        if (hull_clip(&near.items[i], (Segment){point, point}, &(Stretch){0}))
            point = hull_exit(&near.items[i], point);
    }
    array_free(NULL, &near);
    NavPoint beside;
    if (!vec3_equal(point, end->position) && navmesh_nearest(mesh, point, 1, island, &beside))
        *end = beside;
}

// To get nearer, it does not leap into a pit that it could not leave.
static NavPoint find_nearest(const Level *level, NavMesh *mesh, const SnappedGoal *snapped) {
    NavPoint nearest;
    LeapLimits leaps = snapped->leaps;
    if (!level_nearest(level, mesh, snapped->goal, 4 * WORLD_REACH, snapped->island, &nearest))
        return (NavPoint){0};
    if (leaps.down <= leaps.up || nearest.position.y > snapped->goal.y - TABLE) return nearest;
    navmesh_limit_leaps(mesh, (LeapLimits){leaps.up, leaps.across, leaps.up});
    level_nearest(level, mesh, snapped->goal, 4 * WORLD_REACH, snapped->island, &nearest);
    navmesh_limit_leaps(mesh, leaps);
    return nearest;
}

bool goal_snap_find(const World *world, uint32_t slot, NavPoint *end) {
    Motion *motion = motion_at(world, slot);
    LeapLimits leaps = actor_at(world, slot)->traits.abilities.leaps;
    navmesh_limit_leaps(motion->mesh, leaps);
    motion->to_berth = berth_find(world, slot, end);
    if (motion->to_berth) return true;
    NavMesh *mesh = motion->mesh;
    NavPoint from = motion->route.at;
    Mover mover = obstacles_mover(world, slot);
    mover.goal = &motion->goal;
    SnappedGoal *snapped = snap(world, mesh, motion->goal.point);
    uint32_t island = navmesh_island(mesh, from.poly);
    // In a corner, the mesh keeps its radius from both walls.
    float leeway = maxf(goal_tolerance(world, slot), 1.5f * mesh->size.radius + 0.3f);
    *end = snapped->point;
    if (snapped->found && vec3_flat_distance(snapped->goal, end->position) <= leeway &&
        navmesh_reaches(mesh, island, end->poly) && !obstacles_block(&mover, snapped->between))
        return true;
    if (snapped->island != island || !leap_limits_equal(snapped->leaps, leaps)) {
        snapped->leaps = leaps;
        snapped->island = island;
        snapped->nearest = find_nearest(world_level(world), mesh, snapped);
    }
    *end = snapped->nearest.poly ? snapped->nearest : from;
    step_aside(&mover, mesh, island, end);
    return false;
}
