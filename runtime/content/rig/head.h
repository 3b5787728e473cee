// Finds a model's head, and turns it towards a point with the help of its neck and spine.
#pragma once

#include "content/model/model.h"

// It is good until the model is reloaded.
typedef struct {
    uint32_t node, neck; // each may be NO_NODE
    Vec3 forward;        // in the head's own space: the way that the model faces at rest
} Head;

// A humanoid's, or else the first bone with "head" in its name.
Head head_find(const Model *model);

// The target is in the model's space. At a `weight` of 0 the pose stays as it is.
void head_turn(const Head *head, const Model *model, Affine *pose, Vec3 target, float weight);
