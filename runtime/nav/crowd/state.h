// A crowd's memory.
#pragma once

#include "math/bins.h"
#include "nav/crowd/agent.h"

// The first two give the same bits. The last takes no short cuts, so that tests can compare.
typedef enum { CROWD_FASTEST, CROWD_PORTABLE, CROWD_PLAIN } CrowdMethod;

typedef ARRAY(float) FloatArray;

// Holds nothing from one step to the next but memory. A zeroed crowd is empty.
typedef struct {
    ARRAY(CrowdAgent) agents; // filled by the caller
    CrowdMethod method;

    float dt;
    float small;      // a round agent up to this radius is found by its centre alone
    Bins bins;        // every agent, under its centre
    Bins large;       // the others, under every square where a small one would be their neighbour
    IndexArray ranks; // by agent: its place in `bins`
    ARRAY(bool) has_large; // by batch

    // These go by rank, so that neighbours lie near each other in memory. See groups.h.
    FloatArray xs, zs, radii, bottoms, tops, notices;
    ARRAY(struct Member) members;
    ARRAY(struct Group) groups;
    ARRAY(struct Prospect) prospects[2];
    ARRAY(CrowdOutcome) outcomes;
} Crowd;
