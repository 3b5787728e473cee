// Keeps walkers out of each other's way. It knows nothing of the navmesh: the caller slides each
// result along the surface, so no push can take a walker off it.
#pragma once

#include "nav/crowd/state.h"
#include "system/thread_pool.h"

// Each outcome depends only on the agents' state before the step.
void crowd_step(Crowd *crowd, ThreadPool *pool, float dt);
void crowd_free(Crowd *crowd);

static inline const CrowdOutcome *crowd_outcome(const Crowd *crowd, uint32_t agent) {
    return &crowd->outcomes.items[crowd->ranks.items[agent]];
}

// Lists the agents that were nearest to one in the step, nearest first, and gives how many.
int crowd_neighbours(const Crowd *crowd, uint32_t agent, uint32_t found[CROWD_NEIGHBOURS]);
