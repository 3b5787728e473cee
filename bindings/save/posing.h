// An animator's standing orders: root motion, the gaze, the reaches and its attachments'
// placements.
#pragma once

#include "bindings/save/saves.h"

// A node, by its name. NULL if the model no longer has it.
const ModelNode *visit_socket(Fields *fields, const Model *model, uint32_t node);
#include "sim/state/state.h"

// The actor must have an animator, and its layers must have been visited.
void visit_posing(Fields *fields, World *world, uint32_t slot);
// While saving, `present` says whether there is one. Gives whether there is.
bool visit_placement(Fields *fields, Transform *placement, bool present);
