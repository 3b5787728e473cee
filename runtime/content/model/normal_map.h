// Normal maps, and the tangents by which they lie. A vertex needs no tangent: without one, the map
// lies as the vertex's own texture coordinates do.
#pragma once

#include "content/model/model.h"

// `image` is one of the model's, or -1. The stand-in for one that could not be read is not used.
void material_set_normal_map(Material *material, const Model *model, int image, float scale);

void model_set_tangent(Model *model, uint32_t vertex, Tangent tangent);
Tangent model_tangent(const Model *model, uint32_t vertex);

// Carries it along with its surface. One that is not a number loses its direction.
Tangent tangent_moved(Tangent tangent, const Affine *by);
// Gives each tangent the turn that those joints give its vertex.
void model_skin_tangents(Model *model, const Affine *joints);
// For a copy of the source's vertices that has been moved, and starts at the model's `first`.
void model_copy_tangents(Model *model, uint32_t first, const Model *source, const Affine *by);

bool model_has_normal_maps(const Model *model);
