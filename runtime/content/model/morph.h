// Morph targets, which Blender calls shape keys and Maya blend shapes. A model's vertices are
// stored with each target at its resting weight, so all but the renderer can ignore them.
#pragma once

#include "content/model/model.h"

enum { MODEL_MOST_MORPHS = 4096, MODEL_MOST_DELTAS = 1 << 23 };

// Copies the name, and sets `target` to its index.
bool model_add_morph(Model *model, MorphTarget morph, uint32_t *target, Error *error);
// One that moves nothing is left out.
bool model_add_delta(Model *model, MorphDelta delta, Error *error);

// Sets the weights of the targets that the clip drives, for the nodes from `first` up to `end`.
void clip_sample_morphs(const Clip *clip, float seconds, uint32_t first, uint32_t end,
                        float *weights);
