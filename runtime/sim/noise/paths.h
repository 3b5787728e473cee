// The ways that one noise has taken: a tree of steps from gate to gate, and the taut lines through
// them. Lengths are measured seen from above, and what a path must rise and fall is kept apart.
#pragma once

#include "sim/noise/air.h"
#include "sim/noise/doorways.h"

#define NOWHERE UINT32_MAX

// How high a sound is travelling.
typedef struct {
    float y;
    float climb;   // all that floors and ceilings have made it rise and fall
    float ground;  // the floor that it counts as its own
    float ledge;   // the highest roofless wall that it has climbed, or -SKY
    uint32_t sill; // the last step that was over an edge or under one, or NOWHERE
} Altitude;

// A step's number is greater than its parent's.
typedef struct {
    Gate gate;
    uint32_t parent;
    uint32_t sibling; // an earlier step into the same cell, or NOWHERE
    uint32_t funnel;
    float floor; // under the gate
    Altitude altitude;
} Step;

// The source, or a corner that a path has gone round.
typedef struct {
    Vec3 point;
    uint32_t parent, step;
    float length;
    Muffling muffling;
} Bend;

// What a bend sees through all the gates after it, as far as the step `last`.
typedef struct {
    uint32_t bend, last;
    uint32_t limits[2]; // the steps whose LEFT and RIGHT ends bound it, or NOWHERE before any gate
    uint32_t turned[2]; // the funnel from beyond each of those ends, or NOWHERE until it is needed
} Funnel;

typedef struct {
    Doorways doorways;
    ARRAY(Step) steps;
    ARRAY(Bend) bends;
    ARRAY(Funnel) funnels;
} Paths;

// Forgets the last noise's. `first` becomes step 0, and the source bend 0.
void paths_begin(Paths *paths, Vec3 source, Step first);
void paths_free(Paths *paths);

// Gives the step's number. Its `funnel` is filled in.
uint32_t paths_add(Paths *paths, Step step);

// The last bend on the way to a point in the step's cell.
uint32_t paths_bend_before(Paths *paths, uint32_t step, Vec3 point);
