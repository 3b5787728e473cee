// Pulls a line taut through a corridor. A walker asks for its next turn several times a second, and
// Detour would spend most of that on finding each portal again, so here they are in a table.
#pragma once

#include "nav/outlines.h"

// It holds every portal between two polygons of the ground, open or shut, and never changes. So any
// thread may use it.
typedef struct FunnelTable FunnelTable;

// It must not outlive either of these.
FunnelTable *funnel_create(const Detour *detour, const Outline *outlines);
void funnel_free(FunnelTable *funnel);

// Gives just what `detour_corners` does.
int funnel_corners(const FunnelTable *funnel, Segment ends, const IndexArray *corridor,
                   Vec3 *corners, int most);
