#include "sim/movement.h"

#include "sim/actor.h"
#include "sim/bodies.h"
#include "sim/character.h"
#include "sim/contacts.h"
#include "sim/doors.h"
#include "sim/flight.h"
#include "sim/goals.h"
#include "sim/leaps.h"
#include "sim/world.h"

// A point that has moved less than this is the same goal, a little further on.
#define SAME_GOAL 0.5f
// One that stands gives way less readily than one that walks.
#define STANDING_GIVE 0.3f
#define YIELDING_GIVE 4.0f
// On a level floor, a walker goes this far before it feels for the ground again.
#define LEVEL_STRIDE 0.1f

void movement_go_to(World *world, uint32_t slot, Place goal, float speed, float within) {
    Motion *motion = motion_at(world, slot);
    float moved = goal.actor.id ? 0 : vec3_distance(goal.point, motion->goal.point);
    bool same = motion->intent == INTENT_GOAL && goal.actor.id == motion->goal.actor.id &&
                moved < SAME_GOAL;
    bool nearer = within != motion->within;
    motion->intent = INTENT_GOAL;
    motion->goal = goal;
    motion->speed = speed;
    motion->within = within;
    if (!same) {
        if (!motion->route.at.poly) motion->mesh = NULL;
        motion->planned = false;
        motion->progress_ticks = motion->yield_ticks = 0;
        motion->status = MOVE_MOVING;
    } else if (motion->status == MOVE_ARRIVED && !goal.actor.id) {
        Vec3 end = motion->planned && moved == 0 ? motion->route.end.position : goal.point;
        float slack = moved == 0 && !nearer ? 0.25f : 0;
        if (vec3_flat_distance(actor_at(world, slot)->pose.position, end) >
            goals_tolerance(world, slot) + slack)
            motion->status = MOVE_MOVING;
    }
}

void movement_go(World *world, uint32_t slot, Vec3 direction, float speed) {
    Motion *motion = motion_at(world, slot);
    bool was_moving = motion->intent == INTENT_DIRECTION;
    movement_stop(world, slot);
    motion->direction = vec3_normalized(
        actor_at(world, slot)->traits.movement == MOVEMENT_FLY ? direction : vec3_flat(direction));
    motion->speed = speed;
    Movement movement = actor_at(world, slot)->traits.movement;
    if (vec3_is_zero(motion->direction) || movement == MOVEMENT_BODY || movement == MOVEMENT_NONE)
        return;
    if (!motion->route.at.poly && !was_moving) motion->mesh = NULL;
    motion->intent = INTENT_DIRECTION;
    motion->status = MOVE_MOVING;
}

void movement_stop(World *world, uint32_t slot) {
    Motion *motion = motion_at(world, slot);
    motion->intent = INTENT_NONE;
    motion->status = MOVE_IDLE;
    motion->planned = false;
    route_clear(&motion->route);
}

void movement_face(World *world, uint32_t slot, const Place *place) {
    motion_at(world, slot)->facing = place != NULL;
    if (place) motion_at(world, slot)->face = *place;
}

void movement_push(World *world, uint32_t slot, Vec3 velocity) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->traits.movement == MOVEMENT_BODY) {
        bodies_push(world, slot, velocity, (Vec3){0});
    } else if (actor->traits.movement != MOVEMENT_NONE) {
        Vec3 *own =
            actor->traits.movement == MOVEMENT_CHARACTER ? &actor->velocity : &motion->drive;
        *own = vec3_limited(vec3_add(*own, velocity), FASTEST_ACTOR);
        if (velocity.y > 0) actor->grounded = false;
    }
}

void movement_displace(World *world, uint32_t slot) {
    motion_at(world, slot)->mesh = NULL;
    motion_at(world, slot)->progress_ticks = 0;
    motion_at(world, slot)->planned = false;
    motion_at(world, slot)->leap = (Leap){0};
}

// Puts a walker on its navmesh. One that was in the air starts to fall.
static void place_walker(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    goals_locate(world, slot);
    if (!motion->route.at.poly) return;
    Vec3 floor = motion->route.at.position =
        level_settle(world_level(world), motion->route.at.position);
    motion->lift = actor->pose.position.y - floor.y > 0.05f ? actor->pose.position.y - floor.y : 0;
    actor->pose.position = vec3_raised(floor, motion->lift);
    actor_moved(world, slot);
}

// The floor's height comes from a ray. The navmesh, which is coarser, keeps the ray honest.
static void follow_floor(const World *world, Motion *motion, NavPoint before) {
    const Level *level = world_level(world);
    NavPoint *at = &motion->route.at;
    at->position.y = before.position.y;
    motion->level_ahead -= vec3_flat_distance(at->position, before.position);
    if (motion->level_ahead > 0) return;
    Vec3 floor = level_settle(level, at->position);
    motion->level_ahead = floor.y == before.position.y ? LEVEL_STRIDE : 0;
    if (floor.y != before.position.y || at->poly != motion->floor_poly) {
        motion->floor_poly = at->poly;
        Vec3 surface = detour_closest(motion->mesh->detour, at->poly, floor);
        if (fabsf(surface.y - floor.y) > level->limits.climb)
            floor.y = level_settle(level, surface).y;
    }
    at->position.y = floor.y;
}

static Vec3 walk(World *world, uint32_t slot, Vec3 step) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    NavPoint before = motion->route.at;
    if (!before.poly) return actor->pose.position;
    if (!vec3_is_zero(step) ||
        motion->level_ahead < LEVEL_STRIDE) { // the second is for one that has just stopped
        route_slide(&motion->route, world->arena, motion->mesh, vec3_add(before.position, step));
        if (vec3_is_zero(step)) motion->level_ahead = 0;
        follow_floor(world, motion, before);
    }
    if (motion->lift > 0 || motion->drive.y != 0) {
        motion->drive.y -= GRAVITY * TICK_SECONDS;
        motion->lift +=
            motion->drive.y * TICK_SECONDS + before.position.y - motion->route.at.position.y;
        RayHit roof;
        Vec3 waist = vec3_raised(motion->route.at.position, actor->traits.height / 2);
        if (motion->lift > 0 &&
            bvh_first_hit(
                world_level(world)->bvh,
                (Ray){waist, vec3_raised(waist, actor->traits.height / 2 + motion->lift), 0},
                &roof)) {
            motion->lift = roof.distance - actor->traits.height / 2;
            motion->drive.y = minf(motion->drive.y, 0);
        }
        if (motion->lift <= 0) motion->lift = motion->drive.y = 0;
    }
    actor->grounded = motion->lift == 0;
    return vec3_raised(motion->route.at.position, motion->lift);
}

// A flyer is a ball that slides along the level.
static Vec3 fly(const World *world, const Actor *actor, Vec3 step) {
    Shape shape = actor_shape(actor);
    Vec3 center = shape.center;
    float radius = flight_radius(&shape);
    for (int slides = 0; slides < 3 && !vec3_is_zero(step); slides++) {
        RayHit hit;
        if (!bvh_first_hit(world_level(world)->bvh, (Ray){center, vec3_add(center, step), radius},
                           &hit)) {
            center = vec3_add(center, step);
            break;
        }
        Vec3 gone = vec3_scale(vec3_normalized(step), hit.distance);
        center = vec3_add_scaled(vec3_add(center, gone), hit.normal, 0.002f);
        step = vec3_sub(step, gone);
        step = vec3_add_scaled(step, hit.normal, -minf(vec3_dot(step, hit.normal), 0));
    }
    return vec3_within(center, WORLD_REACH)
               ? vec3_add(actor->pose.position, vec3_sub(center, shape.center))
               : actor->pose.position;
}

// Whether it turned.
static bool turn(World *world, uint32_t slot, Vec3 travel) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 towards = vec3_flat(
        motion->facing ? vec3_sub(place_position(world, &motion->face), actor->pose.position)
                       : travel);
    float across = towards.x * actor->forward.z - towards.z * actor->forward.x,
          ahead = vec3_dot(towards, actor->forward);
    if (vec3_dot(towards, towards) < 1e-6f || (ahead > 0 && fabsf(across) < 1e-4f * ahead))
        return false;
    float most = actor->traits.turn_speed * TICK_SECONDS;
    actor_set_yaw(actor, actor->yaw + clampf(degrees(atan2f(across, ahead)), -most, most));
    return true;
}

static void advance(World *world, uint32_t slot, Vec3 wish, Vec3 velocity, Vec3 step) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 before = actor->pose.position;
    motion->drive = (Vec3){velocity.x, motion->drive.y, velocity.z};
    actor->pose.position =
        actor->traits.movement == MOVEMENT_WALK
            ? walk(world, slot, step)
            : fly(world, actor, vec3_raised(step, motion->drive.y * TICK_SECONDS));
    actor->velocity = vec3_scale(vec3_sub(actor->pose.position, before), TICK_RATE);
    // What a wall took from the step is lost, so that it need not be braked away.
    Vec3 lost = vec3_flat(vec3_sub(step, vec3_sub(actor->pose.position, before)));
    if (vec3_dot(lost, lost) > 1e-6f) {
        Vec3 inwards = vec3_normalized(lost);
        motion->drive =
            vec3_add_scaled(motion->drive, inwards, -maxf(vec3_dot(motion->drive, inwards), 0));
    }
    bool turned = turn(world, slot, vec3_is_zero(wish) ? wish : velocity);
    if (turned || !vec3_is_zero(actor->velocity)) actor_moved(world, slot);
}

static CrowdAgent obstacle_for(const Actor *actor) {
    CrowdAgent agent = {
        .position = actor->pose.position,
        .velocity = vec3_flat(actor->velocity),
        .radius = actor->traits.radius,
        .height = actor->traits.height,
    };
    if (actor->traits.movement != MOVEMENT_BODY &&
        (actor->traits.movement != MOVEMENT_NONE || !actor_is_box(actor)))
        return agent;
    Footprint box = actor_footprint(actor);
    agent.position = box.base;
    agent.forward = box.forward;
    agent.height = box.height;
    agent.radius = 0;
    agent.half_x = box.half_x;
    agent.half_z = box.half_z;
    return agent;
}

static void join_crowd(World *world, uint32_t slot, CrowdAgent agent) {
    agent.id = actor_at(world, slot)->id;
    array_push(NULL, &world->resources->crowd.agents, agent);
    array_push(NULL, &world->resources->members, slot);
}

static void begin_travel(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->traits.movement == MOVEMENT_WALK && !motion->mesh) place_walker(world, slot);
    bool yielding = motion->yield_ticks > 0 && motion->yield_ticks--;
    Vec3 wish = yielding ? (Vec3){0} : goals_wish(world, slot);
    if (motion->leap.ticks) return;
    float most = actor->traits.acceleration * TICK_SECONDS;
    if (actor->traits.movement == MOVEMENT_FLY)
        motion->drive.y += clampf(wish.y - motion->drive.y, -most, most);
    CrowdAgent agent = obstacle_for(actor);
    agent.velocity = vec3_flat(motion->drive);
    agent.wish = vec3_flat(wish);
    bool airborne = actor->traits.movement == MOVEMENT_WALK && !actor->grounded;
    agent.acceleration = airborne ? 0 : actor->traits.acceleration;
    agent.give = (yielding             ? YIELDING_GIVE
                  : vec3_is_zero(wish) ? STANDING_GIVE
                                       : 1) /
                 (actor->traits.radius * actor->traits.radius);
    // Something told to go in a direction goes that way, whoever is there.
    agent.clear_ahead = -INFINITY;
    if (motion->intent == INTENT_GOAL) {
        agent.clear_ahead = vec3_flat_distance(motion->goal.point, actor->pose.position) -
                            goals_tolerance(world, slot);
        agent.ignored = motion->goal.actor.id;
        agent.goal = motion->goal.point;
    }
    if (actor->traits.solid) {
        join_crowd(world, slot, agent);
    } else {
        Vec3 velocity = vec3_add(agent.velocity, vec3_limited(vec3_sub(agent.wish, agent.velocity),
                                                              agent.acceleration * TICK_SECONDS));
        advance(world, slot, wish, velocity, vec3_scale(velocity, TICK_SECONDS));
    }
}

static void steer_character(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (motion->intent ==
        INTENT_GOAL) { // Bullet has moved it, so its place on the navmesh catches up
        if (motion->mesh && motion->planned && motion->route.at.poly) {
            route_slide(&motion->route, world->arena, motion->mesh, actor->pose.position);
            motion->route.at.position.y = actor->pose.position.y;
        }
        if (!motion->mesh || !motion->planned ||
            vec3_flat_distance(motion->route.at.position, actor->pose.position) > 1)
            goals_locate(world, slot);
    }
    Vec3 wish = goals_wish(world, slot);
    if (motion->leap.ticks) return;
    character_steer(world, slot, wish);
    turn(world, slot, wish);
}

static void stand(World *world, uint32_t slot) {
    if (motion_at(world, slot)->intent == INTENT_GOAL)
        motion_at(world, slot)->status = MOVE_UNREACHABLE;
    Actor *actor = actor_at(world, slot);
    motion_at(world, slot)->turning =
        actor->traits.movement != MOVEMENT_BODY && turn(world, slot, (Vec3){0});
    world->doors_stale |= actor->traits.blocks_nav;
    if (!motion_at(world, slot)->turning) return;
    if (actor_is_box(actor)) bodies_release(world, slot);
    actor_moved(world, slot);
}

void movement_step(World *world) {
    doors_update(world);
    Crowd *crowd = &world->resources->crowd;
    IndexArray *members = &world->resources->members;
    crowd->agents.count = members->count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        const Actor *actor = actor_at(world, slot);
        const Leap *leap = &motion_at(world, slot)->leap;
        if (leap->ticks) {
            turn(world, slot, vec3_sub(leap->to, leap->from));
            leap_step(world, slot);
            continue;
        }
        if (actor->traits.movement == MOVEMENT_WALK || actor->traits.movement == MOVEMENT_FLY) {
            begin_travel(world, slot);
            continue;
        }
        (actor->traits.movement == MOVEMENT_CHARACTER ? steer_character : stand)(world, slot);
        if (actor->traits.solid) join_crowd(world, slot, obstacle_for(actor));
    }
    crowd_step(crowd, TICK_SECONDS);
    for (uint32_t i = 0; i < members->count; i++) {
        const CrowdAgent *agent = &crowd->agents.items[i];
        if (!vec3_is_zero(agent->wish)) contacts_settle(world, i);
        if (agent->give > 0)
            advance(world, members->items[i], agent->wish, agent->velocity, agent->step);
    }
}
