// Normal maps, and the tangents by which they lie. A vertex needs no tangent: without one, the map
// lies as the vertex's own texture coordinates do.
#pragma once

#include "content/model/model.h"

// `image` is one of the model's, or -1. The stand-in for one that could not be read is not used.
void material_set_normal_map(Material *material, const Model *model, int image, float scale);

void model_set_tangent(Model *model, uint32_t vertex, Tangent tangent);
Tangent model_tangent(const Model *model, uint32_t vertex);
