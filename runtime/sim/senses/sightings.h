// What an actor remembers of those that it has seen, and the questions that scripts ask of that.
//
// An actor keeps a sighting of everyone that it sees, unless it is *selective*: it senses a crowd,
// and no script has asked it for them all. It then keeps only the one that it watches, and looks
// for any other when it is asked. The answers are the same either way.
#pragma once

#include "sim/state/state.h"

// NULL if it has no memory of that actor.
const Sighting *sightings_find(const World *world, uint32_t slot, ActorRef other);
// Marks that actor as in sight on this tick. Returns whether it was not before.
bool sightings_note(World *world, uint32_t slot, ActorRef other);

// From now on it is never selective.
void sightings_keep_all(World *world, uint32_t slot);
// As `sightings_find`, but a selective actor starts to keep this one, in place of any other.
const Sighting *sightings_watch(World *world, uint32_t slot, ActorRef other);

// Replaces a heap array with the slots of the living that it sees, in spawn order.
void sightings_visible(const World *world, uint32_t slot, IndexArray *slots);
// The first of those that is nearest. Its id is 0 if there is none.
ActorRef sightings_nearest(const World *world, uint32_t slot);
