// Spawns, changes, hurts and removes actors, and keeps their bodies, movement and animation in
// step.
#pragma once

#include "sim/actor/actor.h"

// Queues `spawned`. There must be fewer than MOST_ACTORS.
ActorRef actor_spawn(World *world, const Traits *traits, Vec3 position, float yaw);
void actor_remove(World *world, uint32_t slot);
// Health is kept, but never above the new most.
void actor_set_traits(World *world, uint32_t slot, const Traits *traits);
void actor_teleport(World *world, uint32_t slot, Vec3 position);
// Turns it at once.
void actor_turn(World *world, uint32_t slot, float yaw);

// Both return the change in health. At 0 the actor is dead, and stops moving.
double actor_damage(World *world, uint32_t slot, double amount);
double actor_heal(World *world, uint32_t slot, double amount);

// Frees the slots of removed actors.
void actors_sweep(World *world);
void actors_clear(World *world);
