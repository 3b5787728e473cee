// A ragdoll's limbs: a few rigid capsules, joined in a tree. All is in
// the ragdoll's *bind space*: the model's, in the pose that it was given, and in metres.
#pragma once

#include "content/rig/bone_shapes.h"

enum { MOST_LIMBS = 12, MOST_PROBES = 48 };

// A joint's frame has Y along the bone. A turn about X bends it, one about Y twists it, and one
// about Z swings it sideways.
typedef struct {
    uint32_t node;   // the limb turns about this node's origin
    uint32_t parent; // an earlier limb; the first is the root, and has no joint
    Vec3 pivot;
    Quat frame;     // moves with the limb
    Quat socket;    // moves with its parent: where the frame is when the joint is not turned
    Vec3 low, high; // about each axis: the sines of half the least and greatest turn

    Vec3 center, half; // a capsule along its own Y
    Quat rotation;
    float mass;    // its share of the whole
    float inertia; // the same about any axis
} Limb;

// A sphere that must stay out of the level.
typedef struct {
    Vec3 center;
    float radius;
    uint32_t limb;
    uint32_t from; // the probe next to it towards the root; the first is at the root's centre
} LimbProbe;

typedef struct {
    Limb limbs[MOST_LIMBS];
    LimbProbe probes[MOST_PROBES];
    uint32_t limb_count, probe_count;
    float size; // across all the probes
    Vec3 flat;  // the direction that is upright when it lies flat
    bool humanoid;
} Limbs;

// A node in the model's own units, and the limb that carries it.
typedef struct {
    Affine pose;
    uint32_t limb;
} LimbNode;

typedef struct {
    const Model *model;
    const BoneShapes *shapes; // at least one
    LimbNode *nodes;          // the caller gives each its pose
    float scale;
    float stiffness; // at 1, no joint can leave the pose
} LimbSource;

// A joint's turn, from its socket to its frame, in the measure of `low` and `high`; and back.
Vec3 joint_angles(Quat turn);
Quat joint_turn(Vec3 angles);
