// The height of the floor under a walker. Any thread may ask, each about its own walker.
#pragma once

#include "sim/state/state.h"

// Sets the height of `route.at`, which has just been moved from `before`.
void floors_follow(const Level *level, Motion *motion, const NavPoint *before);

// Whether a walker that does not move needs no more of that.
bool floors_settled(const Motion *motion);

// The height of a polygon's floor if one level surface lies under all of it, and else infinity.
float floors_level_height(const Level *level, const NavMesh *mesh, PolyRef poly);
