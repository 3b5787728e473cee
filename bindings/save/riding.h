// An actor's footing off the navmesh, its parent, and a platform's turn.
#pragma once

#include "bindings/save/saves.h"

// `visit_parent` comes before the actor's other fields, since linking resets some of them.
void visit_parent(Fields *fields, World *world, uint32_t slot);
void visit_riding(Fields *fields, World *world, uint32_t slot);
