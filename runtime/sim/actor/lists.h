// Lists of the actors that a pass concerns, so that it need not look at the rest.
#pragma once

#include "sim/state/state.h"

// They are drawn up again if `stale` has been set, which only a tick may cause to happen.
const ActorLists *actor_lists_of(World *world);
