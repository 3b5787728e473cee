// How a model's joints move its vertices.
#pragma once

#include "content/model/model.h"

// The joint that moves it most.
static inline uint16_t vertex_main_joint(const Vertex *vertex) {
    int best = 0;
    for (int i = 1; i < 4; i++) best = vertex->weights[i] > vertex->weights[best] ? i : best;
    return vertex->joints[best];
}

// What each joint does to its vertices when no clip plays, or NULL if there are no joints. Release
// with `free`.
Affine *model_rest_joints(const Model *model);
// Gives the vertex back as it is if `joints` is NULL.
Vertex vertex_skinned(const Vertex *vertex, const Affine *joints);
// Round its vertices when no clip plays.
Bounds model_bounds(const Model *model);
