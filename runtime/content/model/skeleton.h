// Questions about a model's tree of nodes, and changes to a pose of it. A pose has each node in the
// model's space.
#pragma once

#include "content/model/model.h"

// Whether `node` is `ancestor` or below it.
static inline bool node_is_within(const Model *model, uint32_t node, uint32_t ancestor) {
    return node >= ancestor && node < model->nodes.items[ancestor].end;
}

// As `model_find_node`, but its index, or NO_NODE.
uint32_t node_named(const Model *model, const char *name);
// Whether its name has that word in it, in any case. The word is in lower case.
bool node_is_called(const Model *model, uint32_t node, const char *word);
// Whether any vertex moves with it or with a node below it.
bool node_carries_vertices(const Model *model, uint32_t node);
// The lowest node that both are within.
uint32_t nodes_common_ancestor(const Model *model, uint32_t a, uint32_t b);
// Whether it or a node below it plays a humanoid's part.
bool node_carries_part(const Model *model, uint32_t node);
// The name without a namespace such as "mixamorig:" or "Armature|".
const char *node_bare_name(const ModelNode *node);
// In the model's space, when no clip plays.
Affine node_at_rest(const Model *model, uint32_t node);

// `locals` has each node in its parent's space, and `placed` is the pose that they make.
void skeleton_rest(const Model *model, Transform *locals);
void skeleton_place(const Model *model, const Transform *locals, Affine *placed);
// Fills both, for a moment of a clip.
void skeleton_sample(const Model *model, const Clip *clip, float seconds, Transform *locals,
                     Affine *placed);
// The pose when no clip plays. Release it with `free`.
Affine *skeleton_placed_at_rest(const Model *model);

// The heights of the lowest and the highest node, when no clip plays.
typedef struct {
    float low, high;
} HeightRange;
HeightRange skeleton_heights(const Model *model);

// Applies `move` to a node and all below it.
void pose_move(const Model *model, Affine *pose, uint32_t node, const Affine *move);
// Turns them about that node.
void pose_turn(const Model *model, Affine *pose, uint32_t node, Quat rotation);
