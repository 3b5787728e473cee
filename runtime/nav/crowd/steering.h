// How one agent of a crowd gets past its neighbours, and out of them, whatever their shapes. These
// do for one rank what `SquadWork` does for a squad.
#pragma once

#include "nav/crowd/simd.h"

void steering_choose(Crowd *crowd, uint32_t rank);
void steering_separate(Crowd *crowd, uint32_t rank, const Prospect *prospects);
