// Reads what makes a model move: which nodes carry each vertex, and the clips.
#pragma once

#include "content/model.h"

#include <assimp/scene.h>

// A mesh that has been added to the model.
typedef struct {
    const struct aiMesh *mesh;
    struct aiMatrix4x4 matrix; // that its vertices went through
    uint32_t node, first_vertex;
} PlacedMesh;

Transform import_transform(const struct aiMatrix4x4 *matrix);

// Does nothing to a model that has neither bones nor clips. All of its nodes must be there.
bool import_rig(Model *model, const struct aiScene *scene, const PlacedMesh *meshes, uint32_t count,
                Error *error);
