// Who stands on which platform, and who has which parent. A *deck* is a solid box that is a
// platform, or a fixed part of one.
#pragma once

#include "sim/actor/actor.h"
#include "sim/state/riding.h"

// Made on first need, and so only from one thread.
Riding *riding_for(World *world, uint32_t slot);
void riding_free(World *world, uint32_t slot);
uint64_t riding_hash(uint64_t hash, const Motion *motion);

// Nobody if it has none.
ActorRef riding_parent(const World *world, uint32_t slot);
// The outermost platform that the actor is, or is a part of; or nobody.
ActorRef riding_owner(const World *world, uint32_t slot);
bool riding_is_deck(const World *world, uint32_t slot);
// The platform that a walker, a character or a fixed actor stands on, or nobody.
ActorRef riding_platform(const World *world, uint32_t slot);
// What its deck or its parent adds to the actor's own velocity.
Vec3 riding_velocity(const World *world, uint32_t slot);
// How far below its top a walker finds the actor an obstacle: a step for a deck, and else 0.
float riding_step(const World *world, uint32_t slot);

// `deck` may be nobody.
void riding_stand_on(World *world, uint32_t slot, ActorRef deck);
// A rider's velocity is relative to its deck. This changes a character's as it takes off or lands.
void riding_change_frame(const World *world, uint32_t slot, Vec3 *velocity);

// For one that has been moved by other means. A walker is then put on its navmesh afresh.
void riding_forget_footing(const World *world, uint32_t slot);
// A child that has turned by itself, from that yaw, stays turned on its parent.
void riding_note_turn(const World *world, uint32_t slot, float from);

// Has a walker feel for the floor, until it is next on its navmesh.
void riding_leave_mesh(World *world, uint32_t slot);
// The same for one that can fall, and has been pushed. No edge stops it until it has braked.
void riding_throw(World *world, uint32_t slot, Vec3 push);
