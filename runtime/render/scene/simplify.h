// Makes a model with fewer triangles, to draw at a distance. Nothing here needs OpenGL.
#pragma once

#include "content/model/model.h"

// It has about that many triangles. `size` is the model's longest side. The result follows the same
// joints, and has its textures' colours in its vertices. It has no nodes, clips or lights.
Model model_simplified(const Model *model, const Affine *rest, float size, uint32_t triangles);
