// Spreads one noise through a level's air, in a single search that serves all who may hear it.
#pragma once

#include "nav/frontier.h"
#include "sim/noise/paths.h"

// A sound travels this far above the floor, unless something makes it go higher or lower.
#define SOUND_HEIGHT 1.0f

// A way out of a cell that has been reached.
typedef struct {
    uint32_t step, gate;
} Exit;

// A zeroed one is ready for use.
typedef struct {
    Air air;
    Paths paths;
    Frontier frontier;
    ARRAY(Exit) exits;
    IndexArray latest; // by cell: 1 more than the last step into it, or 0
} Spread;

typedef struct {
    Vec3 source;
    float radius;
    float longest; // no path may be longer than this, which is at most AIR_REACH
    Bounds ears;   // holds all who are listening; ways that cannot reach it are not tried
} SpreadLimits;

// How a noise gets to a point.
typedef struct {
    float length;
    float share; // of the radius, that doors have left
    uint32_t step, bend;
} Arrival;

// `paths.doorways` must have been gathered.
void spread_search(Spread *spread, const Level *level, SpreadLimits limits);
void spread_free(Spread *spread);

// The way on which most of the radius is left, for an ear at most `longest` from the source. Fails
// if there is none.
bool spread_arrival(Spread *spread, Vec3 ear, float radius, Arrival *arrival);

// The last opening on that way, at floor level if the sound kept near the floor. Moves
// `arrival->bend` back over any bends that the ear can see past.
Vec3 spread_opening(Spread *spread, Vec3 ear, Arrival *arrival);
