// Recast outlines ground as if it were flat. These keep one storey from being taken for another.
#pragma once

#include <Recast.h>

// The span that this one is joined to in a direction, or -1.
inline int span_beside(const rcCompactHeightfield &open, int cell, unsigned span, int direction) {
    const int layer = rcGetCon(open.spans[span], direction);
    if (layer == RC_NOT_CONNECTED) return -1;
    cell += rcGetDirOffsetX(direction) + rcGetDirOffsetY(direction) * open.width;
    return int(open.cells[cell].index) + layer;
}

// The watershed can make one region of a stair and the floor under it, and its polygons would then
// join the two. Such a region is cut up.
void storeys_split_regions(rcCompactHeightfield &open);

// Detour joins two tiles where their edges are at about one height, and an edge along a border runs
// straight over any stair. This gives such edges corners, until they are within `error` cells of
// the ground.
void storeys_fit_borders(rcContourSet &contours, float error);
