// Fits the actors in a running world to a level or a model that has been read again.
#pragma once

#include "sim/state/state.h"

// Takes the level in place of the world's own, and keeps everyone in it. Whoever has lost the
// ground that they stood on goes to the nearest that there is.
void refit_level(World *world, Level *level);

// Call it between `model_cache_prepare_reload` and `model_cache_finish_reload`. Clips and sockets
// are matched by name; a clip that is gone stops, and what was attached to a lost socket comes off.
void refit_models(World *world);

// Call it before an actor is given another model. If that is a variant of the same file, the actor
// takes it now, and keeps its clips and attachments in the same way.
void refit_variant(World *world, uint32_t slot, const Model *model);
