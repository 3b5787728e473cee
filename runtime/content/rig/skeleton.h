// Questions about a model's tree of nodes, and changes to a pose of it. A pose has each node in the
// model's space.
#pragma once

#include "content/model/model.h"

// Whether `node` is `ancestor` or below it.
static inline bool node_is_within(const Model *model, uint32_t node, uint32_t ancestor) {
    return node >= ancestor && node < model->nodes.items[ancestor].end;
}

// Whether its name has that word in it, in any case. The word is in lower case.
bool node_is_called(const Model *model, uint32_t node, const char *word);
// Whether any vertex moves with it or with a node below it.
bool node_carries_vertices(const Model *model, uint32_t node);
// In the model's space, when no clip plays.
Affine node_at_rest(const Model *model, uint32_t node);

// The heights of the lowest and the highest node, when no clip plays.
typedef struct {
    float low, high;
} Stature;
Stature skeleton_stature(const Model *model);

// Applies `move` to a node and all below it.
void pose_carry(const Model *model, Affine *pose, uint32_t node, const Affine *move);
// Turns them about that node.
void pose_turn(const Model *model, Affine *pose, uint32_t node, Quat rotation);
