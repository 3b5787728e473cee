// The limbs that an actor holds out to places, over whatever it plays.
#pragma once

#include "sim/state/posing.h"
#include "sim/state/state.h"

// The actor must have a model. NULL lets go. An actor is reached for at its middle. Fails if there
// are already MOST_REACHES.
bool reach_for(World *world, uint32_t slot, uint32_t node, const Place *place);
// The one for that node, which is new and at rest if there was none. NULL if there is no room.
Reach *reach_of(World *world, uint32_t slot, uint32_t node);

// These take an actor that has an animator.
void reaches_step(const World *world, const Actor *actor);
void reaches_apply(const Actor *actor, float ago, Affine *pose);
// Finds the nodes of the same names in a model that has been reloaded.
void reaches_refit(const Actor *actor, const Model *former);
uint64_t reaches_hash(uint64_t hash, const Animator *animator);
