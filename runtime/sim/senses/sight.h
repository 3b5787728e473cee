// The pass in which every actor looks for every other that it senses. senses.h has the questions
// that scripts ask about sight.
#pragma once

#include "sim/state/state.h"

// How far it sees someone who stands in that much light.
float sight_range_in(const Actor *actor, float light);

// Queues `seen` and `lost`.
void sight_step(World *world);
void sight_free(SightScratch *scratch);
