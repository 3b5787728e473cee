// One actor's move in a tick: along its floor or through the air, and its turn. None of these
// tells the grids.
#pragma once

#include "sim/state/state.h"

// Takes the step that the crowd worked out. With `alone`, it may use what all actors share.
// Without, any thread may call it, and it fails, changing nothing, if the step needs that.
bool travel_advance(World *world, uint32_t slot, const CrowdOutcome *outcome, bool alone);

// Turns it towards `face.point` if it is facing, and else along `travel`. Gives whether it turned.
bool travel_turn(const World *world, uint32_t slot, Vec3 travel);
