// A leaping body, as a column of spheres with no gap between them for a rail to pass through. Any
// thread may ask.
#pragma once

#include "collide/shape.h"
#include "nav/bake.h"

typedef struct Column {
    NavSize size;
    RayTest *hits;
    const void *context;
} Column;

// The lowest arc of a leap rises less than this above what it clears.
#define ARC_ROOM 0.2f
// So much is left free under the body, for a floor that is not quite flat.
#define SOLE 0.05f

// Whether it hits anything between two places of its feet. `extra` makes it taller.
bool column_hits(const Column *column, Segment feet, float extra);

// The same for going straight up from a floor to a height, with headroom.
bool column_hits_rising(const Column *column, Vec3 floor, float height);

// The same for all the room that the lowest arc needs: up, across at `hurdle` above the higher end,
// and down.
bool column_hits_course(const Column *column, Segment ends, float hurdle);
