#include "sim/movement/travel.h"

#include "math/angles.h"
#include "sim/actor/actor.h"
#include "sim/animation/clip_travel.h"
#include "sim/movement/flight.h"
#include "sim/movement/floors.h"
#include "sim/movement/off_mesh.h"

#define LONG_STEP 0.15f
#define FASTEST_FALL 55.0f
#define FIRM_GROUND 0.5f // the least upward part of a normal on which the dead stay
#define ABYSS 200.0f     // what falls out of the level stops this far below it

// For a walker that has been thrown up, or is falling. `dropped` is how far its floor just has.
static void fall(const World *world, const Actor *actor, Motion *motion, float dropped) {
    motion->drive.y -= GRAVITY * TICK_SECONDS;
    motion->lift += motion->drive.y * TICK_SECONDS + dropped;
    RayHit roof;
    Vec3 waist = vec3_raised(motion->route.at.position, actor->traits.height / 2);
    if (motion->lift > 0 &&
        bvh_first_hit(world_level(world)->bvh,
                      (Ray){waist, vec3_raised(waist, actor->traits.height / 2 + motion->lift), 0},
                      &roof)) {
        motion->lift = roof.distance - actor->traits.height / 2;
        motion->drive.y = minf(motion->drive.y, 0);
    }
    if (motion->lift <= 0) motion->lift = motion->drive.y = 0;
}

static bool hits_level(const void *level, Ray ray) {
    return bvh_blocked(((const Level *)level)->bvh, ray);
}

// Its navmesh knows only what is near the floor, so one that is high above that looks for itself.
// Fails if it has come over another floor, where it is to be found afresh.
static bool soar(const World *world, Actor *actor, Motion *motion, Vec3 *step) {
    const Level *level = world_level(world);
    Segment move = {actor->pose.position, vec3_add(actor->pose.position, *step)};
    RayHit floor;
    if (arc_step_hits(move, (NavSize){actor->traits.radius, actor->traits.height}, hits_level,
                      level)) {
        *step = (Vec3){0};
    } else if (level_ground(level, move.to, 0.1f, motion->lift - limits_slack(level->limits),
                            &floor) &&
               floor.position.y - motion->route.at.position.y > actor->traits.height) {
        if (level_snap_to_navmesh(level, motion->mesh, floor.position, 0.1f, &(NavPoint){0})) {
            actor->pose.position = move.to;
            motion->mesh = NULL;
            return false;
        }
        *step = (Vec3){0};
    }
    return true;
}

// The crowd looks no further ahead than a running step, and would miss a thin prop.
static Vec3 stop_at_props(const World *world, uint32_t slot, Vec3 step) {
    Mover mover = obstacles_mover(world, slot);
    Vec3 waist = vec3_raised(actor_at(world, slot)->pose.position, mover.size.height / 2);
    Ray ray = {waist, vec3_add(waist, step), 0.9f * minf(mover.size.radius, mover.size.height / 2)};
    RayHit hit;
    return obstacles_first_hit(&mover, ray, &hit) ? vec3_limited(step, 0.9f * hit.distance) : step;
}

static bool walk(const World *world, uint32_t slot, Vec3 step, bool alone) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Route *route = &motion->route;
    NavPoint before = route->at;
    if (!before.poly) return true;
    if (world->obstacle_count && vec3_dot(step, step) > LONG_STEP * LONG_STEP)
        step = stop_at_props(world, slot, step);
    if (motion->lift > 0 && motion->lift > limits_slack(motion->mesh->limits) &&
        !vec3_is_zero(step)) {
        if (!alone) return false;
        if (!soar(world, actor, motion, &step)) return true;
    }
    if (!vec3_is_zero(step) || !floors_settled(motion)) {
        Vec3 to = vec3_add(before.position, step);
        if (!route_step(route, motion->mesh, to)) {
            if (!alone) return false;
            route_slide(route, world->arena, motion->mesh, to);
        }
        floors_follow(world_level(world), motion, &before);
    }
    if (motion->lift > 0 || motion->drive.y != 0)
        fall(world, actor, motion, before.position.y - route->at.position.y);
    actor->grounded = motion->lift == 0;
    actor->pose.position = vec3_raised(route->at.position, motion->lift);
    return true;
}

// For a flyer that is dead.
static void sink(const World *world, Actor *actor, Motion *motion, const Flyer *flyer) {
    RayHit hit;
    actor->grounded =
        motion->drive.y <= 0 &&
        flight_first_hit(flyer, (Segment){flyer->center, vec3_raised(flyer->center, -0.02f)},
                         &hit) &&
        (hit.normal.y > FIRM_GROUND || hit.distance == 0);
    bool lost = actor->pose.position.y < minf(world_level(world)->geometry.bounds.min.y, 0) - ABYSS;
    motion->drive.y =
        actor->grounded || lost ? 0 : maxf(motion->drive.y - GRAVITY * TICK_SECONDS, -FASTEST_FALL);
}

// A flyer slides along the level and its props.
static void fly(const World *world, uint32_t slot, Vec3 step) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->alive && vec3_is_zero(step) && motion->drive.y == 0) return;
    Mover mover = obstacles_mover(world, slot);
    if (!actor->alive) mover.strength = 0;
    Flyer flyer = flight_body(actor, mover);
    if (!actor->alive) sink(world, actor, motion, &flyer);
    step.y += motion->drive.y * TICK_SECONDS;
    Vec3 center = flyer.center;
    for (int slides = 0; slides < 3 && !vec3_is_zero(step); slides++) {
        RayHit hit;
        if (!flight_first_hit(&flyer, (Segment){center, vec3_add(center, step)}, &hit)) {
            center = vec3_add(center, step);
            break;
        }
        Vec3 gone = vec3_scale(vec3_normalized(step), hit.distance);
        center = vec3_add_scaled(vec3_add(center, gone), hit.normal, 0.002f);
        if (!actor->alive && hit.normal.y > FIRM_GROUND) break;
        step = vec3_sub(step, gone);
        step = vec3_add_scaled(step, hit.normal, -minf(vec3_dot(step, hit.normal), 0));
    }
    if (vec3_within(center, WORLD_REACH))
        actor->pose.position = vec3_add(actor->pose.position, vec3_sub(center, flyer.center));
}

bool travel_turn(const World *world, uint32_t slot, Vec3 travel) {
    Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    if (motion->by_clip && !motion->leap.ticks) {
        float turn;
        if (clip_travel_turn(actor, &turn) || !motion->facing) {
            if (turn != 0) actor_set_yaw(actor, actor->yaw + turn);
            return turn != 0;
        }
    }
    Vec3 towards =
        vec3_flat(motion->facing ? vec3_sub(motion->face.point, actor->pose.position) : travel);
    float across = towards.x * actor->forward.z - towards.z * actor->forward.x,
          ahead = vec3_dot(towards, actor->forward);
    if (vec3_dot(towards, towards) < 1e-6f || (ahead > 0 && fabsf(across) < 1e-4f * ahead))
        return false;
    float most = actor->traits.turn_speed * TICK_SECONDS;
    actor_set_yaw(actor, actor->yaw + clampf(yaw_of(across, ahead), -most, most));
    return true;
}

bool travel_advance(World *world, uint32_t slot, const CrowdOutcome *outcome, bool alone) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 before = actor->pose.position, step = outcome->step;
    if (actor->traits.movement == MOVEMENT_FLY) {
        fly(world, slot, step);
    } else if (motion->off_mesh) {
        if (!alone) return false;
        off_mesh_step(world, slot, step);
    } else if (!walk(world, slot, step, alone)) {
        return false;
    }
    motion->drive = (Vec3){outcome->velocity.x, motion->drive.y, outcome->velocity.z};
    actor->velocity = vec3_scale(vec3_sub(actor->pose.position, before), TICK_RATE);
    // What a wall took from the step is lost, so that it need not be braked away.
    Vec3 lost = vec3_flat(vec3_sub(step, vec3_sub(actor->pose.position, before)));
    if (vec3_dot(lost, lost) > 1e-6f) {
        Vec3 inwards = vec3_normalized(lost);
        motion->drive =
            vec3_add_scaled(motion->drive, inwards, -maxf(vec3_dot(motion->drive, inwards), 0));
    }
    return true;
}
