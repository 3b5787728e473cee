// Lets a simplified model morph as its original does. Nothing here needs OpenGL.
#pragma once

#include "content/model/model.h"

// Each of the simple model's vertices takes the deltas of one of the original's at the same place.
void model_take_deltas(Model *simple, const Model *original);
