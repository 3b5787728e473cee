// The morph targets of a glTF mesh. Each node that has the mesh gets its own in the model.
#pragma once

#include "content/gltf/gltf.h"

typedef struct {
    Accessor positions, normals;
    float rest;
    uint32_t target; // in the model
} Morph;

// Where one of the model's vertices came from.
typedef struct {
    uint32_t index;      // in its primitive
    float normal_length; // with the targets at rest, or 0 if the primitive has no normals
} MorphSource;

// Of one primitive. A zeroed one is empty.
typedef struct {
    ARRAY(Morph) all;
    ARRAY(MorphSource) sources; // of its vertices so far, which are the model's last
} Morphs;

// `node` is the model's. Free them even after a failure.
bool morphs_open(Gltf *gltf, uint32_t node, const json_t *primitive, uint32_t vertices,
                 Morphs *morphs);
void morphs_free(Morphs *morphs);

// Gives the primitive's vertex its targets' resting weights. Call it for each that the model gets.
void morphs_apply(Morphs *morphs, uint32_t index, Vec3 *position, Vec3 *normal);
// Tells the model how the targets move those vertices. If `flat`, each three are a triangle.
bool morphs_finish(Gltf *gltf, const Morphs *morphs, const Affine *to_model, bool flat);

// How many targets the model has for that node. They follow each other from `first`.
uint32_t morphs_of_node(const Model *model, uint32_t node, uint32_t *first);
