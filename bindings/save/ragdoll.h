// An actor's ragdoll, as fields of a save.
#pragma once

#include "bindings/save/saves.h"

// It comes after the actor's pose and clips. If its model has other nodes than it was saved with,
// it falls afresh from its clips.
void visit_ragdoll(Fields *fields, World *world, uint32_t slot);
