// Chooses the bones that become limbs, and how far each may turn.
#pragma once

#include "content/rig/limbs.h"

// Gives each limb its node, parent, pivot and joint, and each node its limb.
void limb_joints_choose(Limbs *limbs, const LimbSource *source);

// From the cube between -1 and 1 to the bind space.
Affine limb_source_box(const LimbSource *source, const BoneShape *shape);
