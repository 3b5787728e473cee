#include "sim/movement/boarding.h"

#include "sim/actor/riding.h"
#include "sim/movement/clearance.h"
#include "sim/movement/goal_snap.h"
#include "sim/movement/goals.h"
#include "sim/movement/off_mesh.h"
#include "sim/query/query.h"

#define APPROACH 1.0f     // beyond its own width, this is as far as it goes without a navmesh
#define WIDEST_STRIP 3.0f // round a deck, in which walkers are looked for
#define ONTO_MESH 0.15f
#define FURTHEST_DROP 8.0f
#define LONGEST_WALK 60.0f
#define FOLLOW_SLACK 0.25f
enum { EXIT_TICKS = 8, EXITS = 16, STUCK_TICKS = 2 * TICK_RATE };

static float approach_of(const Actor *actor) {
    return 2 * actor->traits.radius + APPROACH;
}

// The deck that a point is on, or a jump above; or nobody.
static ActorRef deck_at(const World *world, Vec3 point, float *height) {
    Ground ground;
    float step = world_level(world)->limits.climb;
    if (!ground_under(world, point, step, GOAL_DROP, &ground)) return (ActorRef){0};
    *height = ground.height;
    return ground_deck(world, &ground);
}

// Where it would step onto a deck, if it can from here.
static bool find_entry(const World *world, uint32_t slot, uint32_t deck, Vec3 *entry) {
    const Actor *actor = actor_at(world, slot);
    Plan plan = clearance_plan(actor_at(world, deck));
    *entry = plan_clamp(&plan, actor->pose.position, actor->traits.radius);
    entry->y = plan.center.y + actor_at(world, deck)->traits.box.y;
    return vec3_flat_distance(*entry, actor->pose.position) <
               approach_of(actor) + actor->traits.radius &&
           off_mesh_can_walk(world, slot, *entry);
}

static bool makes_for(const World *world, uint32_t slot, uint32_t deck) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 entry;
    if (motion->intent == INTENT_NONE || motion->status == MOVE_ARRIVED) return false;
    Vec3 wanted = motion->intent == INTENT_GOAL
                      ? place_position(world, &motion->goal)
                      : vec3_add_scaled(actor->pose.position, motion->direction,
                                        2 * actor->traits.radius + APPROACH / 2);
    return deck_at(world, wanted, &(float){0}).id == actor_at(world, deck)->id &&
           find_entry(world, slot, deck, &entry);
}

static void consider(World *world, uint32_t slot, uint32_t deck) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->traits.movement != MOVEMENT_WALK || motion->off_mesh || actor->held ||
        motion->limp || motion->leap.ticks)
        return;
    Ground ground;
    float lift = motion->mesh ? motion->lift : 0;
    if (ground_under(world, actor->pose.position, riding_step(world, deck), lift + 0.05f,
                     &ground) &&
        ground.box.id == actor_at(world, deck)->id) {
        riding_leave_mesh(world, slot);
        if (!actor->grounded) return;
        actor->pose.position.y = ground.height;
        riding_stand_on(world, slot, ground.box);
        actor_moved(world, slot);
    } else if (motion->mesh && actor->grounded && makes_for(world, slot, deck)) {
        riding_leave_mesh(world, slot);
    }
}

void boarding_gather(World *world, uint32_t deck) {
    const Shape *shape = grid_shape(world->grid, deck);
    Bounds strip = bounds_grown(bounds_around(shape->center, shape_extent(shape)), WIDEST_STRIP);
    float top = shape->center.y + shape->half.y, step = riding_step(world, deck);
    strip.min.y = top - step;
    strip.max.y = top + 2 * step;
    const IndexArray *found = query_overlap(world, strip);
    IndexArray *near = &world->resources->members;
    near->count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (actor_at(world, found->items[i])->pose.position.y >= strip.min.y)
            array_push(NULL, near, found->items[i]);
    }
    for (uint32_t i = 0; i < near->count; i++) consider(world, near->items[i], deck);
}

static float speed_of(const World *world, uint32_t slot) {
    const Motion *motion = motion_at(world, slot);
    bool given = motion->intent != INTENT_NONE && motion->speed >= 0;
    return given ? motion->speed : actor_at(world, slot)->traits.speed;
}

// It brakes so as to stop `short_by` from the point.
static Vec3 straight_to(const World *world, uint32_t slot, Vec3 point, float short_by) {
    const Actor *actor = actor_at(world, slot);
    Vec3 offset = vec3_flat(vec3_sub(point, actor->pose.position));
    float braking = vec3_length(offset) - short_by;
    if (braking < 0.01f) return (Vec3){0};
    float speed = minf(sqrtf(actor->traits.acceleration * braking), braking * TICK_RATE);
    return vec3_scale(vec3_normalized(offset), minf(speed, speed_of(world, slot)));
}

static void watch_progress(const World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    bool getting_on = vec3_length(actor_at(world, slot)->velocity) > speed_of(world, slot) / 4;
    if (getting_on || motion->status != MOVE_STUCK) goals_set_status(motion, MOVE_MOVING);
    motion->progress_ticks = getting_on ? 0 : motion->progress_ticks + 1;
    if (motion->progress_ticks > STUCK_TICKS) goals_set_status(motion, MOVE_STUCK);
}

// For a goal that is on the same platform, or on one that it can step onto.
static bool make_for_deck(World *world, uint32_t slot, Vec3 goal, Vec3 *wish) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    ActorRef deck = deck_at(world, goal, &goal.y);
    if (!deck.id) return false;
    bool aboard = riding_platform(world, slot).id == riding_owner(world, deck.slot).id;
    Vec3 entry;
    if (!aboard && !find_entry(world, slot, deck.slot, &entry)) return false;
    float tolerance = goal_tolerance(world, slot);
    Plan plan = clearance_plan(actor_at(world, deck.slot));
    if (!motion->goal.actor.id) goal = plan_clamp(&plan, goal, 0.6f * actor->traits.radius);
    motion->reaches = true;
    *wish = (Vec3){0};
    if (vec3_flat_distance(goal, actor->pose.position) <=
            tolerance + (motion->status == MOVE_ARRIVED ? FOLLOW_SLACK : 0) &&
        fabsf(goal.y - actor->pose.position.y) <= riding_step(world, deck.slot)) {
        goals_set_status(motion, MOVE_ARRIVED);
        return true;
    }
    watch_progress(world, slot);
    *wish = aboard ? straight_to(world, slot, goal, maxf(tolerance - 0.05f, 0))
                   : straight_to(world, slot, entry, -APPROACH);
    return true;
}

// The point of the navmesh near `place` that it could walk to, and get to its goal from.
static bool exit_near(const World *world, uint32_t slot, Vec3 place, const NavPoint *goal,
                      Vec3 *exit) {
    const Actor *actor = actor_at(world, slot);
    NavMesh *mesh = motion_at(world, slot)->mesh;
    NavPoint point;
    navmesh_limit_leaps(mesh, actor->traits.abilities.leaps);
    if (!navmesh_locate(mesh, place, approach_of(actor), limits_slack(mesh->limits), &point) ||
        (goal && !navmesh_reaches(mesh, navmesh_island(mesh, point.poly), goal->poly)))
        return false;
    *exit = level_settle(world_level(world), point.position);
    return true;
}

// Round the edge of its deck, it takes the shortest way to its goal as the crow flies.
static bool find_deck_exit(const World *world, uint32_t slot, const Actor *deck, Vec3 *exit) {
    const Motion *motion = motion_at(world, slot);
    Vec3 feet = actor_at(world, slot)->pose.position;
    NavPoint goal;
    if (!level_snap_to_navmesh(world_level(world), motion->mesh, motion->goal.point, GOAL_DROP,
                               &goal))
        return false;
    Plan plan = clearance_plan(deck);
    float least = INFINITY, span = 2 * (plan.half_x + plan.half_z);
    for (int i = -2; i < EXITS; i++) {
        Vec3 towards = i == -2 ? goal.position
                       : i == -1
                           ? feet
                           : vec3_add_scaled(feet, yaw_forward(360.0f * (float)i / EXITS), span);
        Vec3 edge = plan_clamp(&plan, (Vec3){towards.x, feet.y, towards.z}, 0), point;
        if (!exit_near(world, slot, edge, &goal, &point)) continue;
        float walk = vec3_flat_distance(feet, point);
        float length = walk + vec3_distance(point, goal.position);
        if (length >= least || walk > LONGEST_WALK || !off_mesh_can_walk(world, slot, point))
            continue;
        least = length;
        *exit = point;
    }
    return least < INFINITY;
}

// For one that is on no deck. If it can fall, and is stranded on a ledge, the way may be down.
static bool find_floor_exit(const World *world, uint32_t slot, Vec3 *exit) {
    const Actor *actor = actor_at(world, slot);
    Vec3 feet = actor->pose.position;
    if (exit_near(world, slot, feet, NULL, exit) && off_mesh_can_walk(world, slot, *exit))
        return true;
    NavPoint below;
    if (!actor->traits.can_fall ||
        !navmesh_locate(motion_at(world, slot)->mesh, vec3_raised(feet, -FURTHEST_DROP / 2),
                        2 * approach_of(actor), FURTHEST_DROP / 2, &below))
        return false;
    *exit = below.position;
    return true;
}

static void look_for_exit(const World *world, uint32_t slot, const Actor *deck) {
    const Motion *motion = motion_at(world, slot);
    Footwork *footwork = &motion->riding->footwork;
    bool due = (world->tick + actor_at(world, slot)->id) % EXIT_TICKS == 0;
    if (!due && (footwork->has_exit || motion->status == MOVE_UNREACHABLE)) return;
    if (!deck && footwork->has_exit && off_mesh_can_walk(world, slot, footwork->exit)) return;
    footwork->has_exit = deck ? find_deck_exit(world, slot, deck, &footwork->exit)
                              : find_floor_exit(world, slot, &footwork->exit);
}

static Vec3 make_for_mesh(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    const Footwork *footwork = &motion->riding->footwork;
    const Actor *deck = actor_find(world, footwork->deck);
    look_for_exit(world, slot, deck);
    motion->reaches = footwork->has_exit;
    if (footwork->has_exit) {
        watch_progress(world, slot);
        return straight_to(world, slot, footwork->exit, -APPROACH);
    }
    goals_set_status(motion, MOVE_UNREACHABLE);
    if (!deck) return (Vec3){0};
    Plan plan = clearance_plan(deck);
    return straight_to(world, slot, plan_clamp(&plan, motion->goal.point, actor->traits.radius),
                       ONTO_MESH);
}

// Where its navmesh lies right under it, it follows a route as ever.
static bool keep_route(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    Vec3 feet = actor_at(world, slot)->pose.position;
    NavPoint point;
    if (!off_mesh_over_mesh(world, slot, &point)) return false;
    if (motion->planned && motion->route.at.poly)
        route_slide(&motion->route, world->arena, motion->mesh, feet);
    if (!motion->planned || !motion->route.at.poly ||
        vec3_flat_distance(motion->route.at.position, feet) > ONTO_MESH) {
        route_clear(&motion->route);
        route_place(&motion->route, point);
        motion->planned = false;
    }
    motion->route.at.position.y = point.position.y;
    return true;
}

static Vec3 follow_guide(const World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    const Place *guide = &motion->riding->footwork.guide;
    const Actor *deck = actor_find(world, guide->actor);
    if (motion->intent == INTENT_GOAL) goals_set_status(motion, MOVE_MOVING);
    motion->progress_ticks = 0;
    motion->reaches = false; // so that no neighbour counts as holding its goal
    if (guide->actor.id && !deck) return (Vec3){0};
    return straight_to(world, slot, deck ? actor_point(deck, guide->point) : guide->point, 0.03f);
}

Vec3 boarding_wish(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 wish = {0};
    if (riding_for(world, slot)->footwork.guided && actor->alive) {
        wish = follow_guide(world, slot);
    } else if (motion->intent != INTENT_GOAL ||
               (motion->status == MOVE_ARRIVED && !motion->goal.actor.id)) {
        return goals_wish(world, slot);
    } else if (actor->grounded &&
               !make_for_deck(world, slot, place_position(world, &motion->goal), &wish)) {
        if (keep_route(world, slot)) return goals_wish(world, slot);
        wish = make_for_mesh(world, slot);
    }
    motion->planned = false;
    motion->waypoints.count = 0;
    route_clear(&motion->route);
    return wish;
}

void boarding_guide(World *world, uint32_t slot, const Vec3 *point) {
    if (actor_at(world, slot)->held || (!point && !motion_at(world, slot)->riding)) return;
    Footwork *footwork = &riding_for(world, slot)->footwork;
    footwork->guided = point != NULL;
    footwork->has_exit = false;
    if (!point) return;
    ActorRef ref = deck_at(world, *point, &(float){0});
    const Actor *deck = actor_find(world, ref);
    footwork->guide = (Place){ref, *point};
    if (deck)
        footwork->guide.point =
            quat_rotate(quat_inverse(deck->pose.rotation), vec3_sub(*point, deck->pose.position));
    if (actor_at(world, slot)->traits.movement == MOVEMENT_WALK) riding_leave_mesh(world, slot);
}
