// The pass in which every actor looks for every other that it senses. senses.h has the questions
// that scripts ask about sight.
#pragma once

#include "sim/state/state.h"

// Queues `seen` and `lost`.
void sight_step(World *world);
void sight_free(SightScratch *scratch);
