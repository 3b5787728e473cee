// The nodes that an actor hides, as the calls of `actor:show` that would hide them again.
#pragma once

#include "bindings/save/saves.h"
#include "sim/state/state.h"

// The actor must have a model.
void visit_hidden_nodes(Fields *fields, World *world, uint32_t slot);
