#include "sim/ragdoll/placement.h"

#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/ragdoll_pose.h"
#include "sim/query/ground.h"
#include "sim/ragdoll/constraints.h"

// One that lies further than this from any floor that it could stand on gets up where it is.
#define FURTHEST_FLOOR 16.0f

LimpPose placement_pose(const Ragdoll *ragdoll) {
    Quat back = quat_inverse(ragdoll->facing);
    Vec3 root = vec3_sub(limb_point(ragdoll, 0, ragdoll->limbs.limbs[0].pivot), ragdoll->origin);
    LimpPose pose = {.root = vec3_scale(quat_rotate(back, root), 1 / ragdoll->scale)};
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        pose.turns[i] = quat_after(back, ragdoll->states[i].rotation);
    return pose;
}

Vec3 limbs_velocity(const Ragdoll *ragdoll) {
    Vec3 sum = {0};
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++)
        sum = vec3_add_scaled(sum, ragdoll->states[i].velocity, ragdoll->limbs.limbs[i].mass);
    return sum;
}

void placement_follow_actor(const Actor *actor, Ragdoll *ragdoll) {
    Quat turn = quat_after(actor->pose.rotation, quat_inverse(ragdoll->facing));
    if (vec3_equal(actor->pose.position, ragdoll->origin) &&
        vec3_length((Vec3){turn.x, turn.y, turn.z}) < 1e-6f)
        return;
    for (uint32_t i = 0; i < ragdoll->limbs.limb_count; i++) {
        BodyState *state = &ragdoll->states[i];
        Vec3 offset = quat_rotate(turn, vec3_sub(state->center, ragdoll->origin));
        *state = (BodyState){.center = vec3_add(actor->pose.position, offset),
                             .rotation = quat_after(turn, state->rotation)};
    }
    ragdoll->origin = actor->pose.position;
    ragdoll->facing = actor->pose.rotation;
    ragdoll->down_ticks = ragdoll->still_ticks = 0;
    ragdoll->untried = true;
}

void placement_follow_limbs(World *world, uint32_t slot, const Terrain *terrain) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    Vec3 center = ragdoll->states[0].center, under = center;
    for (uint32_t i = 0; i < ragdoll->limbs.probe_count; i++) {
        const LimbProbe *probe = &ragdoll->limbs.probes[i];
        under.y = minf(under.y, limb_point(ragdoll, probe->limb, probe->center).y - probe->radius);
    }
    RayHit ground;
    if (terrain_hit(terrain, center, vec3_raised(under, -0.03f * ragdoll->limbs.size), &ground))
        under.y = ground.position.y;
    Vec3 reach = {2 * WORLD_REACH, 2 * WORLD_REACH, 2 * WORLD_REACH};
    actor->pose.position = ragdoll->origin =
        vec3_min(vec3_max(under, vec3_scale(reach, -1)), reach);
    actor->velocity = limbs_velocity(ragdoll);
    ragdoll->shown = placement_pose(ragdoll);
    actor_moved(world, slot);
}

// A character can also stand on props, and where the navmesh does not go.
static bool has_room(World *world, const Actor *actor) {
    Shape shape = actor_shape(actor);
    float step = minf(world_level(world)->limits.climb, shape.half.y - shape.half.x);
    Vec3 stem = {0, shape.half.y - shape.half.x, 0};
    Ray body = {vec3_raised(vec3_sub(shape.center, stem), step + 0.02f),
                vec3_raised(vec3_add(shape.center, stem), 0.03f), 0.98f * shape.half.x};
    return !bvh_blocked(world_level(world)->bvh, body);
}

bool placement_can_stand(World *world, const Actor *actor) {
    if (actor->traits.movement != MOVEMENT_WALK) return true;
    Ray down = {vec3_raised(actor->pose.position, actor->traits.height / 2),
                vec3_raised(actor->pose.position, -WORLD_REACH), 0};
    return actor->grounded || ragdoll_of(actor)->phase != RAGDOLL_LIVE ||
           bvh_blocked(world_level(world)->bvh, down);
}

static void find_footing(World *world, Actor *actor) {
    Movement movement = actor->traits.movement;
    if (movement != MOVEMENT_WALK && has_room(world, actor)) return;
    if (actor->held || ground_is_deck_under(world, actor->pose.position)) return;
    Level *level = world_level(world);
    NavSize own = {actor->traits.radius, actor->traits.height};
    NavMesh *mesh = level_navmesh(level, movement == MOVEMENT_WALK ? own : DEFAULT_SIZE);
    Vec3 feet = actor->pose.position;
    NavPoint point;
    if (!level_snap_to_navmesh(level, mesh, feet, WORLD_REACH, &point) &&
        !level_nearest(level, mesh, feet, FURTHEST_FLOOR, ANY_ISLAND, &point))
        return;
    actor->pose.position = level_settle(level, point.position);
    // One that was in the air falls the rest of the way.
    if (!actor->grounded) actor->pose.position.y = maxf(actor->pose.position.y, feet.y);
}

void placement_stand(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Ragdoll *ragdoll = ragdoll_of(actor);
    // What is left of the root's turn, without its tilt, is about the upright.
    Quat turn = ragdoll->states[0].rotation;
    actor_set_yaw(actor, 2 * degrees(atan2f(turn.y, turn.w)));
    find_footing(world, actor);
    actor->previous = actor->pose;
    ragdoll->origin = actor->pose.position;
    ragdoll->facing = actor->pose.rotation;
    ragdoll->shown = ragdoll->before = placement_pose(ragdoll);
    actor_moved(world, slot);
}
