// The pass in which every actor looks for those that it senses. sightings.h has the questions that
// scripts ask about what it saw.
#pragma once

#include "sim/state/state.h"

// Queues `seen` and `lost`. Being the first in a tick to read every actor, it also sets `previous`.
void sight_step(World *world);
// Actors are about to move from where the pass found them.
void sight_expire(World *world);
void sight_free(SightScratch *scratch);
