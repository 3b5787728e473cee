// The ground round a prop where a walker's feet cannot be: an upright prism of eight sides.
#pragma once

#include "nav/recast/types.h"

enum { HULL_AXES = 4, HULL_CORNERS = 2 * HULL_AXES };

typedef struct {
    Vec3 center;
    Vec3 axes[HULL_AXES]; // 45 degrees apart
    float extents[HULL_AXES];
    float bottom, top;
} ObstacleHull;

typedef ARRAY(ObstacleHull) HullArray;

// For a walker of this height, whose middle stays `margin` from the box.
ObstacleHull hull_around(const Footprint *box, float margin, float height);

// A little outside it, so that the way from one to the next is clear.
Vec3 hull_corner(const ObstacleHull *hull, int corner);
// Likewise outside it, straight through the side that is nearest to a point within.
Vec3 hull_exit(const ObstacleHull *hull, Vec3 point);

// Shares of a segment's length.
typedef struct {
    float from, to;
} Stretch;

// The part of a segment that is inside. Fails if none is.
bool hull_clip(const ObstacleHull *hull, Segment segment, Stretch *inside);

// One who leans on a prop is a little inside, and may leave by the nearest side. So may a goal be
// reached, if the segment ends at that.
bool hull_bars(const ObstacleHull *hull, Segment segment, bool ends_at_goal);
