// Takes a walker round props that it cannot shove. The navmesh knows nothing of those, since what
// stops one walker another can push aside. So a route that meets one is overruled by waypoints.
#pragma once

#include "sim/state/state.h"

// Whether a walker with a route should look for a way round now. Any thread may ask.
bool avoidance_due(const World *world, uint32_t slot);
// Looks, unless too many have in the last few ticks.
void avoidance_plan(World *world, uint32_t slot);

// Drops the waypoints that the walker has passed. Any thread may do so for a walker of its own.
void avoidance_advance(const World *world, uint32_t slot, float reached);

// Replaces `corners`, a heap array, with a walker's place, each turn still to come, and the end.
void avoidance_route(const World *world, uint32_t slot, PointArray *corners);
