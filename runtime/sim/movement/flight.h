// Sweeps a flyer through the air, and finds it a way round the level and its props.
#pragma once

#include "sim/movement/obstacles.h"

// An upright capsule. It is a little smaller than the actor, so that one at rest on something is
// not touching it.
typedef struct {
    Mover mover;
    Vec3 center;
    float radius;
    float below, above; // from the centre to those of its ends
} Flyer;

// One that was put with its head in the roof, or its feet in the floor, is as tall as fits there.
Flyer flight_body(const Actor *actor, Mover mover);

// Segments and points are those of its centre. Any thread may ask these two.
bool flight_first_hit(const Flyer *flyer, Segment move, RayHit *hit);
// Whether it gets from one end to the other, or is stopped only by what the goal rests on.
bool flight_clear(const Flyer *flyer, Segment move);

// Replaces `path`, a heap array, with the points on its way. The search is bounded; if it fails,
// the path leads to the nearest point that it found.
bool flight_plan(const Flyer *flyer, Vec3 goal, PointArray *path);
