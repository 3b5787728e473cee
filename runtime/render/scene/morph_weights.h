// The weights that an actor's clips give its model's morph targets. They change no result, so only
// the renderer works them out. Nothing here needs OpenGL.
#pragma once

#include "sim/state/state.h"

typedef ARRAY(float) WeightArray;

// Whether any clip drives a target.
bool model_morphs(const Model *model);
// No clip's weights move a vertex further than this, before it is skinned.
float model_morph_reach(const Model *model);

// Appends how far each target's weight is from its resting one, `ago` seconds back.
void weights_add(WeightArray *weights, const Actor *actor, float ago);
