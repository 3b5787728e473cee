// Finds the neighbours of one agent of a crowd, where its group's search cannot.
#pragma once

#include "nav/crowd/groups.h"

// Follows that search. It adds large neighbours, and all of a large agent's.
void neighbours_complete(Crowd *crowd, uint32_t rank);

// In place of both, it tries every agent.
void neighbours_plain(Crowd *crowd, uint32_t rank);
