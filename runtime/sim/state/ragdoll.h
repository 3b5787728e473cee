// What the world keeps for an actor that has gone limp.
#pragma once

#include "content/rig/limbs.h"
#include "physics/physics.h"

#define FASTEST_LIMB 55.0f

typedef enum {
    RAGDOLL_LIVE,
    RAGDOLL_SLUMPING, // it is no longer simulated, and is being blended to where it will lie
    RAGDOLL_SETTLED,
    RAGDOLL_RISING // it is being blended back into its clips
} RagdollPhase;

// In the model's space and units. Only the root has a position, so no blend can stretch a bone.
typedef struct {
    Vec3 root;
    Quat turns[MOST_LIMBS]; // from the bind space
} LimpPose;

typedef struct Ragdoll {
    RagdollPhase phase;
    LimpPose shown, before;
    float fade, fade_left; // seconds, from `before` to `shown` or to its clips

    BodyState states[MOST_LIMBS]; // each rotation is from the bind space to the world
    BodyId bodies[MOST_LIMBS];    // all 0 unless Bullet has it
    Vec3 origin; // where its actor was when the states were last brought up to date
    Quat facing;
    int64_t woken;    // the tick
    int down_ticks;   // since it fell, not counting a long flight
    int still_ticks;  // in a row
    bool untried;     // its pose may be in a wall
    bool rise_wanted; // it gets up once there is a floor under it

    // `limbs` is worked out from the rest.
    Limbs limbs;
    float scale, stiffness;
    uint64_t skeleton; // a hash of its model's tree of nodes
    uint32_t node_count;
    LimbNode nodes[]; // as they were when it went limp
} Ragdoll;
