// Finds which of a model's nodes play a humanoid's parts: by their names, and where those do not
// say, by the shape of the skeleton.
#pragma once

#include "content/model/model.h"

// Keeps the parts that are `given`, and finds the others around them. If that does not make a
// whole humanoid, it gives back only the given ones.
Humanoid humanoid_guess(const Model *model, const Humanoid *given);
