#include "sim/movement/movement.h"

#include "sim/actor/riding.h"
#include "sim/bodies/bodies.h"
#include "sim/movement/goal_snap.h"
#include "sim/ragdoll/ragdoll.h"
#include "sim/state/posing.h"

// A point that has moved less than this is the same goal, a little further on.
#define SAME_GOAL 0.5f

void movement_go_to(World *world, uint32_t slot, const Place *goal, float speed, float within) {
    Motion *motion = motion_at(world, slot);
    float moved = goal->actor.id ? 0 : vec3_distance(goal->point, motion->goal.point);
    bool same = motion->intent == INTENT_GOAL && goal->actor.id == motion->goal.actor.id &&
                (moved == 0 || (moved < SAME_GOAL && !actor_at(world, slot)->traits.platform));
    bool nearer = within != motion->within;
    motion->intent = INTENT_GOAL;
    motion->goal.actor = goal->actor;
    motion->goal.point = goal->point;
    motion->speed = speed;
    motion->within = within;
    if (!same) {
        if (!motion->route.at.poly) motion->mesh = NULL;
        motion->planned = false;
        motion->progress_ticks = motion->yield_ticks = 0;
        motion->status = MOVE_MOVING;
    } else if (motion->status == MOVE_ARRIVED && !goal->actor.id &&
               !actor_at(world, slot)->traits.platform) {
        const Actor *actor = actor_at(world, slot);
        Vec3 end = motion->planned && moved == 0 ? motion->route.end.position : goal->point;
        float gap = actor->traits.movement == MOVEMENT_FLY
                        ? vec3_distance(actor->pose.position, goal->point)
                        : vec3_flat_distance(actor->pose.position, end);
        float slack = moved == 0 && !nearer ? 0.25f : 0;
        if (gap > goal_tolerance(world, slot) + slack) motion->status = MOVE_MOVING;
    }
}

void movement_go(World *world, uint32_t slot, Vec3 direction, float speed) {
    Motion *motion = motion_at(world, slot);
    bool was_moving = motion->intent == INTENT_DIRECTION;
    movement_stop(world, slot);
    const Traits *traits = &actor_at(world, slot)->traits;
    Movement movement = traits->platform ? MOVEMENT_FLY : traits->movement;
    motion->direction =
        vec3_normalized(movement == MOVEMENT_FLY ? direction : vec3_flat(direction));
    motion->speed = speed;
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
    motion->waypoints.count = 0;
    route_clear(&motion->route);
}

void movement_face(World *world, uint32_t slot, const Place *place) {
    motion_at(world, slot)->facing = place != NULL;
    if (place) motion_at(world, slot)->face = *place;
}

// Root motion sets the actor's velocity afresh in each tick, so it keeps pushes apart.
static void push_clip(const Actor *actor, Vec3 velocity) {
    Vec3 *push = &actor->animator->root_motion->push;
    bool flies = actor->traits.movement == MOVEMENT_FLY;
    *push = vec3_limited(vec3_add(*push, flies ? velocity : vec3_flat(velocity)), FASTEST_ACTOR);
}

void movement_push(World *world, uint32_t slot, Vec3 velocity) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (motion->limp) {
        ragdoll_push(world, slot, velocity);
    } else if (actor->traits.movement == MOVEMENT_BODY) {
        bodies_push(world, slot, velocity, (Vec3){0});
    } else if (actor->traits.movement != MOVEMENT_NONE && !actor->held) {
        if (actor->traits.can_fall) riding_throw(world, slot, velocity);
        if (motion->by_clip) push_clip(actor, velocity);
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
    if (motion_at(world, slot)->by_clip)
        actor_at(world, slot)->animator->root_motion->push = (Vec3){0};
}
