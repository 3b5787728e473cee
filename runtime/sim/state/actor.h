// Actors: their coming and going, their place and their health. Functions take the slot of an actor
// that exists. Spawning moves the arrays, so no pointer to an actor outlives a call into scripts.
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

// Follows the place's actor while it exists, and then stays where it last was.
static inline Vec3 place_position(const World *world, Place *place) {
    const Actor *actor = actor_find(world, place->actor);
    if (actor) place->point = actor->pose.position;
    return place->point;
}

Shape actor_shape(const Actor *actor);
// The upright box round its shape.
Footprint actor_footprint(const Actor *actor);

// Queues `spawned`. There must be fewer than MOST_ACTORS.
ActorRef actor_spawn(World *world, const Traits *traits, Vec3 position, float yaw);
void actor_remove(World *world, uint32_t slot);
// Health is kept, but never above the new most.
void actor_set_traits(World *world, uint32_t slot, const Traits *traits);
void actor_teleport(World *world, uint32_t slot, Vec3 position);
// Turns it at once.
void actor_turn(World *world, uint32_t slot, float yaw);

// For the passes that move actors: `actor_set_yaw` leaves the grids to `actor_moved`.
void actor_set_yaw(Actor *actor, float yaw);
void actor_moved(World *world, uint32_t slot);
// The same from any thread, if no more than the actor's own record has to change. If it fails,
// `actor_moved` must follow.
bool actor_nudged(const World *world, uint32_t slot);

// Both return the change in health. At 0 the actor is dead, and stops moving.
double actor_damage(World *world, uint32_t slot, double amount);
double actor_heal(World *world, uint32_t slot, double amount);

// Frees the slots of removed actors.
void actors_sweep(World *world);
void actors_clear(World *world);
