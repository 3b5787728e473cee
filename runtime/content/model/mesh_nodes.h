// Which node's mesh each vertex is part of. That need not be a node that moves it: a skinned mesh
// follows its joints.
#pragma once

#include "content/model/model.h"

// Gives the node every vertex that has been added since the last call, if there are any.
void model_end_mesh(Model *model, uint32_t node);

// The root, for a vertex that no mesh has.
uint32_t model_vertex_node(const Model *model, uint32_t vertex);

// Indices of one part that are all of one node's mesh.
typedef struct {
    uint32_t first, count, part, node;
} MeshRun;

typedef ARRAY(MeshRun) MeshRuns;

// In the order of the parts.
MeshRuns model_mesh_runs(const Model *model);
