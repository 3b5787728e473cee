// Where a walk to a goal ends, and whether that counts as being there.
#pragma once

#include "sim/movement/obstacles.h"

// For a walker at `from`, whose goal is `mover->goal`. Gives whether it can get there: to that
// storey, that side of any wall, and within `tolerance` or the room that its own body needs. If
// not, `end` is as near as it can get.
bool footings_find(const Mover *mover, NavMesh *mesh, NavPoint from, float tolerance,
                   NavPoint *end);
