// The leaps that were found for one navmesh, joined to its polygons. Walkers with different limits
// share a table: each says what its limits are before it asks anything.
#pragma once

#include "nav/abilities.h"
#include "nav/recast/detour.h"

// It can be made in either direction.
typedef struct {
    Vec3 from, to; // on the floor
    float gap;     // what it needs of `across`
    float hurdle;  // how far something in between rises above the higher end
} FoundLeap;

typedef ARRAY(FoundLeap) FoundLeaps;

// One direction of one.
typedef struct {
    NavPoint from, to;
    LeapLimits needs;
    float hurdle;
    bool clear; // of doors
    bool open;  // it is clear, and both ends are on open ground
} NavLeap;

// In a link's number, this says that the rest is an index into a table's `leaps`.
#define FOUND_LEAP 0x80000000U

typedef struct {
    uint32_t to;
    LeapLimits needs;
} IslandLeap;

typedef struct {
    FoundLeaps found;
    float climb;
    LeapLimits limits;    // of whoever is asking
    ARRAY(NavLeap) leaps; // in order of the polygons that they leave
    IndexArray first;     // by polygon: where its leaps start
    ARRAY(IslandLeap) between;
    IndexArray first_between; // by island
    IndexArray queue;         // scratch
} LeapTable;

static inline bool leap_limits_allow(LeapLimits limits, LeapLimits needs) {
    return needs.up <= limits.up && needs.across <= limits.across && needs.down <= limits.down;
}

static inline const NavLeap *leaps_numbered(const LeapTable *table, uint32_t link) {
    return &table->leaps.items[link & ~FOUND_LEAP];
}

// What a leap counts as, in metres of walking. So one is made only where walking is much further.
static inline float leap_cost(Vec3 from, Vec3 to) {
    return 3 + 1.5f * vec3_distance(from, to);
}

// Takes `found`. A step of up to `climb` needs neither `up` nor `down`.
LeapTable *leaps_create(FoundLeaps found, float climb);
void leaps_free(LeapTable *table);

// For a new or reassembled mesh. All leaps are clear, but shut until `leaps_open`.
void leaps_attach(LeapTable *table, const Detour *detour);

// Judges afresh which are clear, of those that cross a region as seen from above.
void leaps_judge(LeapTable *table, Bounds region, LinkJudge *judge, const void *context);
// Opens those that are clear and on open ground, and shuts the rest. `islands` is by polygon.
void leaps_open(LeapTable *table, const Detour *detour, const IndexArray *islands);

// Marks each island that leaps within the limits lead to from one that is marked.
void leaps_spread(LeapTable *table, bool *reached);
