// Those whom somebody may be looking for, as they stood when the tick began.
#pragma once

#include "sim/state/state.h"

// With more actors to look for than this, sorting them by place is quicker than trying each.
enum { FEW_TARGETS = 24 };

// An eye on a long neck may be through a wall that stops the body, so it counts from the body's
// edge.
Vec3 target_eye(const Actor *actor);
Target target_of(const World *world, uint32_t slot);

void targets_gather(World *world);
void targets_free(SightScratch *scratch);

// Fails if that actor is not among them.
bool targets_find(const SightScratch *scratch, ActorRef actor, uint32_t *index);
// How many are of those teams.
uint32_t targets_count(const SightScratch *scratch, const TeamSet *teams);
// Appends to a heap array the index of each that the actor senses and has in range, in no order.
void targets_in_range(const SightScratch *scratch, const Actor *actor, IndexArray *found);
