// A file's nodes may rest in any pose, such as a frame of a run. This finds the plainest it has.
#pragma once

#include "content/model/model.h"

// The model must be a whole humanoid. It is the rest pose if that is plain enough, and otherwise
// the plainest of that, the pose that the skin was bound in, and the clips that are named as poses.
void neutral_pose_find(const Model *model, Transform *locals);
