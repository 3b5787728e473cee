// Spreads one noise through a level's air, in a single search that serves all who may hear it.
// It goes out evenly at first, which is enough among rooms. If much is left, as in a forest, it
// goes on towards each ear in turn.
#pragma once

#include "nav/frontier.h"
#include "sim/noise/paths.h"

// A sound travels this far above the floor, unless something makes it go higher or lower.
#define SOUND_HEIGHT 1.0f

// A way out of a cell that has been reached.
typedef struct {
    uint32_t step, gate; // `step` is NOWHERE once it has been tried
} Exit;

typedef struct {
    Vec3 source;
    float radius;
    float longest; // no path may be longer than this, which is at most AIR_REACH
    Bounds ears;   // holds all who are listening; ways that cannot reach it are not tried
    uint32_t ear_count;
} SpreadLimits;

// A zeroed one is ready for use.
typedef struct {
    Air air;
    Paths paths;
    SpreadLimits limits;
    Frontier frontier;
    bool finished; // no exit is left
    ARRAY(Exit) exits;
    IndexArray latest; // by cell: 1 more than the last step into it, or 0
} Spread;

// How a noise gets to a point.
typedef struct {
    float length;
    float share; // of the radius, that doors have left
    uint32_t step, bend;
} Arrival;

// `paths.doorways` must have been gathered.
void spread_begin(Spread *spread, const Level *level, SpreadLimits limits);
void spread_free(Spread *spread);

// The way on which most of the radius is left, for an ear within AIR_REACH of the source. Fails
// if there is none of that length.
bool spread_arrival(Spread *spread, Vec3 ear, float longest, Arrival *arrival);

// The last opening on that way, at floor level if the sound kept near the floor. Moves
// `arrival->bend` back over any bends that the ear can see past. `hint` is for `bvh_still_blocked`.
Vec3 spread_opening(Spread *spread, Vec3 ear, uint32_t hint, Arrival *arrival);
