// Makes a model with fewer triangles, to stand in for it at a distance. Nothing here needs OpenGL.
#pragma once

#include "content/model/model.h"

// Vertices within about `cell` of each other become one. Each joint's share is done by itself, and
// keeps some thickness unless it is smaller than a cell, so thin limbs last. The result follows the
// same joints, and has its textures' colours in its vertices. It has no nodes, clips or lights.
Model model_simplified(const Model *model, const Affine *rest, float cell);
