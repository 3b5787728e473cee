// One short move of a platform, with its parts, its riders and all that it pushes. Either all of
// them move or none does.
#pragma once

#include "sim/state/state.h"

// No point of the platform may go further than this in one move.
#define LONGEST_CARRY 0.2f

// Gives nobody, or else the actor that had no room, and kept the platform where it was.
ActorRef carrying_move(World *world, uint32_t platform, Vec3 position, float yaw);
