// Carries out every actor's intent: first the way that each wants to go, then the crowd, then the
// steps. The first and last share their work among threads, where each actor changes only itself.
// What would touch anything else is deferred, and one thread does that in spawn order.
#pragma once

#include "sim/state/state.h"

void traffic_step(World *world);
