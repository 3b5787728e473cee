// The curve of a leap, and what it would hit. Any thread may ask.
#pragma once

#include "collide/bvh/bvh.h"
#include "nav/bake.h"

// It is the same curve from either end.
typedef struct {
    Vec3 from, to;
    int ticks, done; // no ticks if it is not leaping
    bool steep;      // it goes across only while it is above both ends
} Leap;

// Where the feet are after so many ticks.
Vec3 arc_point(const Leap *leap, int tick);
// Holds the whole body, all the way.
Bounds arc_bounds(const Leap *leap, NavSize size);

typedef bool RayTest(const void *context, Ray ray);

// Whether a body hits anything between two places of its feet. Only its core counts, so a shoulder
// may brush a doorpost.
bool arc_step_hits(Segment step, NavSize size, RayTest *hits, const void *context);
// The same for a whole leap.
bool arc_hits(const Leap *leap, NavSize size, RayTest *hits, const void *context);

// The most natural leap that is clear of the level. Fails if none is.
bool arc_find(const Bvh *bvh, Segment ends, NavSize size, Leap *leap);
