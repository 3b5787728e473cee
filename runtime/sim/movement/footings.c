#include "sim/movement/footings.h"

#include "sim/world.h"

#define UNDERFOOT 0.02f
#define SURE_HEIGHT 0.3f
#define KNEE 0.1f

// Whether nothing of the level parts the goal from the place where a walker would stand for it.
// `Footing.between` is then the line to try against props.
static bool is_open(const Level *level, Footing *footing) {
    Vec3 goal = footing->goal, ground = level_settle(level, footing->point.position);
    if (vec3_flat_distance(goal, ground) < UNDERFOOT) {
        // It is in the air, or sunk in a slope. Under a floor it would be on another storey.
        Vec3 from = vec3_raised(goal, KNEE);
        footing->between =
            (Ray){from, vec3_raised(ground, copysignf(UNDERFOOT, from.y - ground.y)), 0};
        return !bvh_blocked(level->bvh, footing->between);
    }
    RayHit under;
    float floor = level_ground(level, goal, KNEE, GOAL_DROP, &under) ? under.position.y : goal.y;
    footing->between = (Ray){vec3_raised(goal, KNEE), vec3_raised(ground, KNEE), 0};
    return fabsf(floor - ground.y) < limits_slack(level->limits) + 0.05f &&
           level_open_between(level, (Segment){goal, ground});
}

// All who chase one target ask the same, so the answer is kept.
static Footing *footing_at(const World *world, NavMesh *mesh, Vec3 goal) {
    Footing *last = &world->resources->footing;
    if (last->mesh == mesh && vec3_equal(last->goal, goal)) return last;
    *last = (Footing){.mesh = mesh, .goal = goal};
    if (!level_footing(world_level(world), mesh, goal, GOAL_DROP, &last->point)) return last;
    Vec3 point = last->point.position;
    last->found = (vec3_flat_distance(goal, point) < UNDERFOOT &&
                   fabsf(goal.y - point.y) < SURE_HEIGHT && goal.y < point.y + KNEE) ||
                  is_open(world_level(world), last);
    return last;
}

// Beside a prop on which the goal stands, and not under it.
static void step_aside(const Mover *mover, NavMesh *mesh, uint32_t island, NavPoint *end) {
    Clutter clutter = obstacles_clutter(mover, mesh);
    KeepoutArray near = {0};
    Vec3 point = end->position;
    clutter.gather(mover, bounds_of(point, point), &near);
    for (uint32_t i = 0; i < near.count; i++) {
        if (keepout_clip(&near.items[i], (Segment){point, point}, &(Stretch){0}))
            point = keepout_exit(&near.items[i], point);
    }
    array_free(NULL, &near);
    NavPoint beside;
    if (!vec3_equal(point, end->position) && navmesh_nearest(mesh, point, 1, island, &beside))
        *end = beside;
}

bool footings_find(const Mover *mover, NavMesh *mesh, NavPoint from, float tolerance,
                   NavPoint *end) {
    Footing *footing = footing_at(mover->world, mesh, mover->goal->point);
    uint32_t island = navmesh_island(mesh, from.poly);
    // In a corner, the mesh keeps its radius from both walls.
    float leeway = maxf(tolerance, 1.5f * mesh->size.radius + 0.3f);
    *end = footing->point;
    if (footing->found && vec3_flat_distance(footing->goal, end->position) <= leeway &&
        navmesh_reaches(mesh, island, end->poly) && !obstacles_block(mover, footing->between))
        return true;
    if (footing->island != island) {
        footing->island = island;
        if (!level_nearest(world_level(mover->world), mesh, footing->goal, 4 * WORLD_REACH, island,
                           &footing->nearest))
            footing->nearest.poly = 0;
    }
    *end = footing->nearest.poly ? footing->nearest : from;
    step_aside(mover, mesh, island, end);
    return false;
}
