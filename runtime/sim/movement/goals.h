// Works out, each tick, which way an actor's intent takes it, and whether it has got there.
#pragma once

#include "sim/state/state.h"

// Finds the actor on its navmesh, which is baked if need be. `route.at.poly` is 0 if it is off it.
void goals_locate(World *world, uint32_t slot);

// Whether a walker's next wish needs a search or may start a leap. If not, any thread may ask for
// it. This also keeps the route up with a goal that has moved a little.
bool goals_need_care(const World *world, uint32_t slot);

// For such a walker: makes the search now, if that is what it needs.
void goals_prepare(World *world, uint32_t slot);

// The velocity that the actor would have if nobody were in its way. It may change its status.
Vec3 goals_wish(World *world, uint32_t slot);

void goals_set_status(Motion *motion, MoveStatus status);
// For a status that has changed. Queues `arrived` and `stuck`.
void goals_announce(World *world, uint32_t slot);
