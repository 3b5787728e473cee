// The standing orders that an actor's animator may hold besides its clips. Each is allocated when
// it is first given.
#pragma once

#include "content/rig/head.h"
#include "content/rig/root_path.h"
#include "sim/state/components.h"

#define FASTEST_WARP_TURN 1e5f

// Times are seconds into the clip.
typedef struct {
    Place to;
    float start, by;
    float within;
    float max_speed, max_turn; // metres and degrees a second
    float distance;            // that it had to go at `start`
} Warp;

typedef struct RootMotion {
    RootPath now, before; // of the whole body's clips, where they have `root_motion`
    bool warped;
    Warp warp;
    Vec3 push;  // what is left of the pushes that it has had meanwhile
    float turn; // in this tick
} RootMotion;

// Where a head is aimed, in the world, from where it rests.
typedef struct {
    float yaw, pitch, distance;
    float weight;
} GazeAim;

typedef struct Gaze {
    Place target;
    bool wanted;
    Head head;
    GazeAim from, to;
} Gaze;

enum { MOST_REACHES = 8 };

typedef struct Reach {
    uint32_t node;
    Place target;
    bool wanted; // if not, it is letting go
    float weight, previous_weight;
    Vec3 point, previous_point; // where the target was at the end of this tick and of the last
} Reach;
