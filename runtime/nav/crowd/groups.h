// The inside of a crowd's step. Agents of eight ranks in a row are a group, and are worked on side
// by side, one in each lane, with no branch for the processor to guess wrong.
#pragma once

#include "nav/crowd/state.h"

#define NOTICE 1.0f          // the gap at which an agent starts to count as a neighbour
#define STANDING_NOTICE 0.2f // the same, for one that has no wish to move
#define BIN_MARGIN 0.02f     // more than any position is rounded by
#define HORIZON 1.0f         // seconds ahead that collisions are avoided
#define LEAN_SPEED 1.5f
#define LEAN_DEPTH (-0.05f)
#define SHOVE_SPEED 6.0f
// In a throng each shove is partly undone by the next, so it is made a little too large.
#define OVERSHOOT 1.3f

// Only a heap of agents inside each other makes a longer run. Then a sample of it is looked at.
enum { GROUP_SIZE = 8, LONGEST_RUN = 192 };

// A neighbour's key is its gap, counted in steps from a depth, above its rank. Keys sort alike as
// integers and as floats, and the greatest is infinity.
#define KEY_STEPS_PER_METRE 4096.0f
#define KEY_DEPTH 2.95f
#define KEY_LEAST_GAP (-2.9f)
enum { NOBODY = 0x7f800000 };

static inline uint32_t key_rank(uint32_t key) {
    return key & (CROWD_MOST_AGENTS - 1);
}

// What steering reads of an agent, in fours.
typedef struct Member {
    float x, z, velocity_x, velocity_z;
    float radius, give, goal_x, goal_z;
    float wish_x, wish_z, acceleration;
    uint32_t id;
    float clear_ahead;
    uint32_t ignored, unused[2];
} Member;

// Where an agent will be after the step that it has so far.
typedef struct Prospect {
    float x, z, radius, give;
} Prospect;

typedef struct Group {
    uint32_t keys[CROWD_NEIGHBOURS][GROUP_SIZE]; // nearest first
    float velocity_x[GROUP_SIZE], velocity_z[GROUP_SIZE], step_x[GROUP_SIZE], step_z[GROUP_SIZE];
    int32_t pressed[GROUP_SIZE], contested[GROUP_SIZE]; // 0 or -1
    unsigned by_rectangle; // a bit for each that has one for a neighbour
} Group;

// Each takes the group's first rank, and treats every neighbour as round.
typedef struct {
    // Sets the keys of small agents to their small neighbours, and leaves the rest with nobody.
    void (*search)(Crowd *crowd, uint32_t first);
    // Sets the rest of the group.
    void (*steer)(Crowd *crowd, uint32_t first);
    // Adds to each step a shove out of the overlaps that the prospects would leave. It gives a bit
    // for each agent that it left alone: one by a rectangle, or on the very spot of a neighbour.
    unsigned (*separate)(Crowd *crowd, uint32_t first, const Prospect *prospects);
} GroupWork;

extern const GroupWork GROUPS_PORTABLE, GROUPS_AVX2;

static inline Group *group_of(const Crowd *crowd, uint32_t rank) {
    return &crowd->groups.items[rank / GROUP_SIZE];
}

static inline const CrowdAgent *agent_ranked(const Crowd *crowd, uint32_t rank) {
    return &crowd->agents.items[crowd->bins.items.items[rank]];
}

static inline bool agent_is_large(const Crowd *crowd, const CrowdAgent *agent) {
    return (agent->half_x > 0) | (agent->radius > crowd->small);
}
