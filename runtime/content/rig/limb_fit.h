// Divides a posed model into limbs, and fits their capsules, masses and probes.
#pragma once

#include "content/rig/limbs.h"

// Also gives each node its limb. Every joint's limits allow the pose that it is in.
void limbs_fit(Limbs *limbs, const LimbSource *source);
