// The curve of a leap, and what it would hit. Any thread may ask.
#pragma once

#include "collide/bvh/bvh.h"
#include "nav/bake.h"

typedef struct Column Column;

// It is the same curve from either end.
typedef struct {
    int ticks, done; // no ticks if it is not leaping
    Vec3 from, to;
    bool steep;     // it goes across only while it is above both ends
    uint8_t hurdle; // and this many HURDLE_STEPs above the higher
} Leap;

// Where the feet are after so many ticks.
Vec3 arc_point(const Leap *leap, int tick);
// Holds the whole body, all the way.
Bounds arc_bounds(const Leap *leap, NavSize size);

// Whether a body hits anything between two places of its feet. Only its core counts, so a shoulder
// may brush a doorpost.
bool arc_step_hits(Segment step, NavSize size, RayTest *hits, const void *context);
// The same for a whole leap.
bool arc_hits(const Leap *leap, NavSize size, RayTest *hits, const void *context);

// The most natural leap that is clear of the level. Fails if none is.
bool arc_find(const Bvh *bvh, Segment ends, NavSize size, Leap *leap);

// The same for a leap that was found by a survey, where nobody has vouched for the way: it is the
// whole body that must be clear. It clears `hurdle`, and rises no further than is usual above that.
bool arc_fit(const Column *column, Segment ends, float hurdle, Leap *leap);
// The one that fits wherever `column_hits_course` finds room.
Leap arc_lowest(Segment ends, float hurdle);
