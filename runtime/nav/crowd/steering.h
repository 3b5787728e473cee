// How one agent of a crowd gets past its neighbours, and out of them, whatever their shapes. These
// do for one rank what `GroupWork` does for a group.
#pragma once

#include "nav/crowd/groups.h"

void steering_choose(Crowd *crowd, uint32_t rank);
void steering_separate(Crowd *crowd, uint32_t rank, const Prospect *prospects);
