// Stretches a variant to fill a box, for the prop `fit_model`.
#pragma once

#include "content/model/model.h"

// Its bounds at rest will be the box of `size` that stands on the origin, once it has been turned
// by the yaw that this gives. That is `yaw`, unless `yaw` is 0 and the model is long the other way.
float stretch_model(Model *model, Vec3 size, float yaw);
