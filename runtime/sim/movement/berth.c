#include "sim/movement/berth.h"

#include "sim/actor/riding.h"
#include "sim/movement/clearance.h"
#include "sim/query/ground.h"

// Beyond its radius: the navmesh's own margin from an edge, and a crack.
#define WIDEST_GAP 0.6f

bool berth_find(const World *world, uint32_t slot, NavPoint *berth) {
    const Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    const Level *level = world_level(world);
    Ground ground;
    if (!world->lists.platforms.count || actor->traits.movement != MOVEMENT_WALK ||
        !ground_under(world, motion->goal.point, level->limits.climb, GOAL_DROP, &ground))
        return false;
    const Actor *deck = actor_find(world, ground_deck(world, &ground));
    if (!deck || !vec3_is_zero(deck->velocity)) return false;
    NavMesh *mesh = motion->mesh;
    Plan plan = clearance_plan(deck);
    Vec3 goal = {motion->goal.point.x, ground.height, motion->goal.point.z};
    float gap = mesh->size.radius + WIDEST_GAP, span = 2 * (plan.half_x + plan.half_z);
    PointFilter reachable = {.island = navmesh_island(mesh, motion->route.at.poly)};
    // Under the goal itself, at the edge that is nearest to the walker, or at any other.
    for (int i = -2; i < 8; i++) {
        Vec3 edge = i == -2   ? goal
                    : i == -1 ? actor->pose.position
                              : vec3_add_scaled(goal, yaw_forward(45 * (float)i), span);
        edge = plan_clamp(&plan, (Vec3){edge.x, goal.y, edge.z}, 0);
        if (navmesh_locate_if(mesh, edge, gap, limits_slack(level->limits), reachable, berth) &&
            level_open_between(level, (Segment){edge, level_settle(level, berth->position)}))
            return true;
    }
    return false;
}
