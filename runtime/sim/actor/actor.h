// Finds an actor, and gives its place and shape. Functions take the slot of an actor that exists.
// Spawning moves the arrays, so no pointer to an actor outlives a call into scripts.
// sim/actor_lifecycle.h has the changes that also touch its body and its movement.
#pragma once

#include "sim/state/state.h"

static inline Actor *actor_at(const World *world, uint32_t slot) {
    return &world->actors.items[slot];
}

static inline Motion *motion_at(const World *world, uint32_t slot) {
    return &world->motions.items[slot];
}

// NULL once it has been removed.
static inline Actor *actor_find(const World *world, ActorRef ref) {
    return ref.id && ref.slot < world->actors.count && actor_at(world, ref.slot)->id == ref.id
               ? actor_at(world, ref.slot)
               : NULL;
}

static inline ActorRef actor_ref(const World *world, uint32_t slot) {
    return (ActorRef){slot, actor_at(world, slot)->id};
}

// From the actor's own space to the world's.
static inline Vec3 actor_point(const Actor *actor, Vec3 local) {
    Quat q = actor->pose.rotation;
    bool on_axis = q.x == 0 && q.z == 0 && local.x == 0 && local.z == 0;
    return vec3_add(actor->pose.position, on_axis ? local : quat_rotate(q, local));
}

static inline Vec3 actor_eye(const Actor *actor) {
    return actor_point(actor, actor->traits.eye);
}

static inline bool actor_is_box(const Actor *actor) {
    return actor->traits.box.y > 0;
}

// Whether an actor belongs in the world's grid of obstacles.
static inline bool in_obstacle_grid(const Traits *traits) {
    return traits->solid &&
           (traits->movement == MOVEMENT_NONE || traits->movement == MOVEMENT_BODY);
}

// Follows the place's actor while it exists, and then stays where it last was.
static inline Vec3 place_position(const World *world, Place *place) {
    const Actor *actor = actor_find(world, place->actor);
    if (!actor) return place->point;
    place->point = actor->pose.position;
    return actor->pose.position; // reading back what was just stored would stall
}

Shape actor_shape(const Actor *actor);
// The upright box round its shape.
Footprint actor_footprint(const Actor *actor);

// From where it stood in the last tick, at a `blend` of 0, to where it stands.
static inline Pose actor_pose_between(const Actor *actor, float blend) {
    if (blend >= 1) return actor->pose; // exactly, which the sums below would not give
    return (Pose){vec3_lerp(actor->previous.position, actor->pose.position, blend),
                  quat_blend(actor->previous.rotation, actor->pose.rotation, blend)};
}

// For the passes that move actors: `actor_set_yaw` leaves the grids to `actor_moved`.
void actor_set_yaw(Actor *actor, float yaw);
void actor_moved(World *world, uint32_t slot);
// The same from any thread, if no more than the actor's own record has to change. If it fails,
// `actor_moved` must follow.
bool actor_nudged(const World *world, uint32_t slot);

// Copies a path, which is in the order of travel.
void motion_set_waypoints(World *world, Motion *motion, const PointArray *path);
