// The shut doors that muffle one noise. A door is a solid fixed box, or any actor with
// `blocks_nav`, that reaches from wall to wall, wherever it is just now. Sound goes round a crate,
// and round a door that stands open.
#pragma once

#include "sim/state/state.h"

#define DOOR_SHARE 0.5f // of a noise's radius, that is left beyond a door

// The box round a door.
typedef struct {
    Vec3 center, axes[3], half;
    uint32_t slot, id;
    enum { FIT_UNKNOWN, FIT_TIGHT, FIT_LOOSE } fit;
} Doorway;

// A shape that is known to reach from wall to wall of a level.
typedef struct {
    Shape shape;
    uint32_t level;
} Framed;

enum { FRAMES_KEPT = 256 };

enum { DOOR_STRIPS = 32, DOOR_GROUP = 64 };

// For X and Z, and each strip across that axis: a bit for each door of one group that begins in the
// strip or before it, and for each that ends in it or after it.
typedef struct {
    uint64_t begun[2][DOOR_STRIPS], unended[2][DOOR_STRIPS];
} DoorIndex;

typedef struct {
    const World *world;
    ARRAY(Doorway) near;
    ARRAY(DoorIndex) groups;
    Vec3 corner; // of the first strips
    float strips_per_metre;
    Framed framed[FRAMES_KEPT]; // by slot
    IndexArray found;           // scratch
} Doorways;

// What doors have done to a sound on its way.
typedef struct {
    float share;
    uint32_t last_door; // 1 more than its slot, or 0. Two legs that meet inside it count it once.
} Muffling;

// Leaves out a door that makes the noise itself, since both its sides hear that.
void doorways_gather(Doorways *doorways, const World *world, Vec3 center, float radius,
                     ActorRef source);
void doorways_free(Doorways *doorways);

// Adds the doors on one straight leg, and says if there were any. If so, and `at` is not NULL, it
// gives where the leg leaves the last.
bool doorways_cross(Doorways *doorways, Segment leg, Muffling *muffling, Vec3 *at);
