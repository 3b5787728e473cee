// A file's nodes may rest in any pose, such as a frame of a run. This finds the plainest it has.
#pragma once

#include "content/model/model.h"

// The model must be a whole humanoid. It is the rest pose if that is plain enough. Otherwise it is
// the plainest of that, the pose that the skin was bound in, the clips that are named as poses, and
// the rest of `other`, if that is not NULL and has the same bones. Gives whether it is plain.
bool neutral_pose_find(const Model *model, const Model *other, Transform *locals);

// The quarter turn from +Z to the way that a whole humanoid was made to face.
Quat humanoid_facing(const Model *model);
