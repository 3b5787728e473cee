// The ground round a prop where a walker's feet cannot be: an upright prism of eight sides.
#pragma once

#include "nav/detour.h"

enum { KEEPOUT_AXES = 4, KEEPOUT_CORNERS = 2 * KEEPOUT_AXES };

typedef struct {
    Vec3 center;
    Vec3 axes[KEEPOUT_AXES]; // 45 degrees apart
    float extents[KEEPOUT_AXES];
    float bottom, top;
} Keepout;

typedef ARRAY(Keepout) KeepoutArray;

// For a walker of this height, whose middle stays `margin` from the box.
Keepout keepout_around(const Footprint *box, float margin, float height);

// A little outside it, so that the way from one to the next is clear.
Vec3 keepout_corner(const Keepout *keepout, int corner);
// Likewise outside it, straight through the side that is nearest to a point within.
Vec3 keepout_exit(const Keepout *keepout, Vec3 point);

// Shares of a segment's length.
typedef struct {
    float from, to;
} Stretch;

// The part of a segment that is inside. Fails if none is.
bool keepout_clip(const Keepout *keepout, Segment segment, Stretch *inside);

// One who leans on a prop is a little inside, and may leave by the nearest side. So may a goal be
// reached, if the segment ends at that.
bool keepout_bars(const Keepout *keepout, Segment segment, bool ends_at_goal);
