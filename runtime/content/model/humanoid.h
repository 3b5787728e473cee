// The parts of a humanoid, which are VRM 1.0's, and which of a model's nodes plays each.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define NO_NODE UINT32_MAX

// Each part comes after the one that it hangs from. A finger's three joints run outwards from its
// first, which alone is named here. The right side's parts are in the same order as the left's.
typedef enum {
    BONE_HIPS,
    BONE_SPINE,
    BONE_CHEST,
    BONE_UPPER_CHEST,
    BONE_NECK,
    BONE_HEAD,
    BONE_JAW,

    BONE_LEFT_EYE,
    BONE_LEFT_UPPER_LEG,
    BONE_LEFT_LOWER_LEG,
    BONE_LEFT_FOOT,
    BONE_LEFT_TOES,
    BONE_LEFT_SHOULDER,
    BONE_LEFT_UPPER_ARM,
    BONE_LEFT_LOWER_ARM,
    BONE_LEFT_HAND,
    BONE_LEFT_THUMB,
    BONE_LEFT_INDEX = BONE_LEFT_THUMB + 3,
    BONE_LEFT_MIDDLE = BONE_LEFT_INDEX + 3,
    BONE_LEFT_RING = BONE_LEFT_MIDDLE + 3,
    BONE_LEFT_LITTLE = BONE_LEFT_RING + 3,

    BONE_RIGHT_EYE = BONE_LEFT_LITTLE + 3,
    BONE_RIGHT_UPPER_LEG,
    BONE_RIGHT_LOWER_LEG,
    BONE_RIGHT_FOOT,
    BONE_RIGHT_TOES,
    BONE_RIGHT_SHOULDER,
    BONE_RIGHT_UPPER_ARM,
    BONE_RIGHT_LOWER_ARM,
    BONE_RIGHT_HAND,
    BONE_RIGHT_THUMB,
    BONE_RIGHT_INDEX = BONE_RIGHT_THUMB + 3,
    BONE_RIGHT_MIDDLE = BONE_RIGHT_INDEX + 3,
    BONE_RIGHT_RING = BONE_RIGHT_MIDDLE + 3,
    BONE_RIGHT_LITTLE = BONE_RIGHT_RING + 3,

    BONE_COUNT = BONE_RIGHT_LITTLE + 3,
} HumanBone;

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } BodySide;

// In a zeroed one, no node plays any part.
typedef struct {
    uint32_t nodes[BONE_COUNT]; // each is 1 more than the node's index
} Humanoid;

// NO_NODE if none plays that part.
static inline uint32_t humanoid_node(const Humanoid *humanoid, HumanBone bone) {
    return humanoid->nodes[bone] - 1;
}

static inline bool humanoid_has(const Humanoid *humanoid, HumanBone bone) {
    return humanoid->nodes[bone] != 0;
}

static inline void humanoid_set(Humanoid *humanoid, HumanBone bone, uint32_t node) {
    humanoid->nodes[bone] = node + 1;
}

// `left` is one of the left side's parts.
static inline HumanBone bone_on(BodySide side, HumanBone left) {
    return (HumanBone)(left + side * (BONE_RIGHT_EYE - BONE_LEFT_EYE));
}

// Whether it has hips, a head, and the upper and lower part of each arm and leg. Any other part
// may be missing. In a rig that was made for IK, a part need not be below its parent among the
// nodes: the feet may hang from the root, and the legs from beside the hips.
bool humanoid_is_whole(const Humanoid *humanoid);
// The first part that the node plays. BONE_COUNT if there is none.
HumanBone humanoid_part(const Humanoid *humanoid, uint32_t node);
// The nearest part towards the hips that a node plays. BONE_COUNT if there is none.
HumanBone humanoid_parent(const Humanoid *humanoid, HumanBone bone);

// Such as "left_upper_arm".
const char *bone_name(HumanBone bone);
// BONE_COUNT if there is no such part.
HumanBone bone_named(const char *name);
