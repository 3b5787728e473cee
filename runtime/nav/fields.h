// One search for all who make for one polygon. It spreads out from the goal, only as far as anyone
// has asked, and leaves each polygon pointing the way. Polygons are always settled in the same
// order, so a corridor does not depend on who asked before, or on whether the field was kept.
#pragma once

#include "nav/recast/detour.h"

typedef struct FlowFields FlowFields;

// They are good for as long as the mesh keeps its polygons, and never use one that is shut now.
FlowFields *fields_create(const Detour *detour);
void fields_free(FlowFields *fields);

// Call it when polygons have been opened or shut.
void fields_reset(FlowFields *fields);

// Replaces `corridor`, a heap array. Fails if there is no way. Adds the polygons that it had to
// settle to `work`.
bool fields_search(FlowFields *fields, PolyRef from, PolyRef to, IndexArray *corridor,
                   uint64_t *work);
