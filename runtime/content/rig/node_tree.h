// What comparing two skeletons needs to know of each: its nodes' names, and where a pose puts them.
#pragma once

#include "content/rig/skeleton.h"
#include "math/rotations.h"

// The cosine of half the angle between them.
static inline float quat_likeness(Quat a, Quat b) {
    return fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
}

// Its axes turned, at a new origin.
static inline Affine affine_turned(const Affine *m, Quat turn, Vec3 origin) {
    return (Affine){quat_rotate(turn, m->x), quat_rotate(turn, m->y), quat_rotate(turn, m->z),
                    origin};
}

// The lowest node that both are within.
uint32_t nodes_common_ancestor(const Model *model, uint32_t a, uint32_t b);
// Whether it or a node below it plays a humanoid's part.
bool node_carries_part(const Model *model, uint32_t node);
// The name without a namespace such as "mixamorig:" or "Armature|".
const char *node_bare_name(const ModelNode *node);

// Each of these arrays has an item for each node.
void skeleton_rest(const Model *model, Transform *locals);
void skeleton_place(const Model *model, const Transform *locals, Affine *placed);
// Where the nodes are when no clip plays. Release it with `free`.
Affine *skeleton_placed_at_rest(const Model *model);
