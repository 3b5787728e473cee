// A humanoid in the one pose in which all can be compared: upright, facing +Z, with its legs
// straight down, its arms straight out and its palms down. This is its T-pose, and this space is
// its body's. Any other pose is then a turn of each node from there, which means the same in any
// rig.
#pragma once

#include "content/model/model.h"

// A point of the skin, which tells how near the floor a part is.
typedef struct {
    uint32_t node;
    Vec3 offset; // from the node, in the T-pose
} SkinPoint;

typedef ARRAY(SkinPoint) Hull;

typedef struct {
    const Model *model;
    Quat facing;       // from the body's space to the model's
    Transform *locals; // of the most neutral pose that the file has
    Affine *nodes;     // in the body's space
    // The node that each moves with. It is the parent, unless a part hangs elsewhere than from the
    // part above it, as in an IK rig. The hips and the first node have none.
    uint32_t *leaders;
    IndexArray order; // each node comes after its leader
    uint32_t root;    // the node on the floor that carries the hips, or NO_NODE
    Vec3 pelvis;      // between the hip joints, as it stands in the neutral pose
    float leg;        // from hip joint to ankle
    float ankle;      // its height as it stands
    float floor;      // the height of its soles as it stands
    Hull torso, head, soles[SIDE_COUNT];
    Vec3 grips[SIDE_COUNT]; // the middle of each hand, if it has that hand
} TPose;

// A pose, in the body's space.
typedef struct {
    Quat *turns; // from the T-pose
    Vec3 *positions;
} BodyPose;

// The model must be a whole humanoid. Fails if its parts make no body. Free it even then. `other`
// is as for `neutral_pose_find`.
bool t_pose_find(TPose *t_pose, const Model *model, const Model *other);
void t_pose_free(TPose *t_pose);

// The left side's part for one of the right, and any other as it is.
static inline HumanBone bone_on_left(HumanBone bone) {
    return bone >= BONE_RIGHT_EYE ? bone - (BONE_RIGHT_EYE - BONE_LEFT_EYE) : bone;
}

static inline uint32_t t_pose_node(const TPose *t_pose, HumanBone bone) {
    return humanoid_node(&t_pose->model->humanoid, bone);
}

// Halfway between a part of the left side and the same of the right.
Vec3 t_pose_between(const TPose *t_pose, const Vec3 *positions, HumanBone left);
// The height of its lowest point above the floor. Infinite for a hull with no points.
float t_pose_clearance(const TPose *t_pose, const Hull *hull, const BodyPose *pose);
