// Ties a glTF mesh's vertices to the nodes that carry them.
#pragma once

#include "content/gltf/gltf.h"

typedef struct {
    uint32_t node; // in the model, or GLTF_NONE if the scene lacks it
    Affine inverse_bind;
    uint32_t joint; // in the model, or GLTF_NONE until a vertex needs it
} Bone;

// A skin's bones, or the one node of a rigid mesh. Zeroed until it is first used.
typedef struct {
    ARRAY(Bone) bones;
    Affine to_model, from_model; // the mesh's vertices are stored in the model's space
} Skin;

typedef struct {
    float bone, weight;
} Influence;

bool skin_read(Gltf *gltf, const json_t *source, Skin *skin);
void skin_make_rigid(const Gltf *gltf, uint32_t node, Skin *skin);

// Gives the vertex its four heaviest influences, or the first bone if it has none.
bool skin_bind(const Gltf *gltf, Skin *skin, const Influence *influences, int count,
               Vertex *vertex);
