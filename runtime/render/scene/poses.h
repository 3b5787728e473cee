// The joints of all that is drawn. Those far back in a crowd share poses, which are taken at fixed
// times in each clip and kept from one picture to the next. Nothing here needs OpenGL.
#pragma once

#include "render/scene/batches.h"

// A zeroed one is empty.
typedef struct {
    JointArray joints; // the shared ones, and then this picture's own
    uint32_t shared_joints, shared_poses, reloads;
    struct SharedPose *table;
} Poses;

// Drops the last picture's own, and the shared ones too if they have more joints than `most_kept`.
void poses_begin(Poses *poses, const Batches *batches, uint32_t most_kept);
void poses_free(Poses *poses);

// Each gives where the actor's joints start. Those of its attachments follow in order, at least one
// each. In a picture, every shared pose must be asked for before any other.
uint32_t poses_own(Poses *poses, Batches *batches, const Actor *actor, float ago);
// It leaves out any cross-fade, the upper layer, and where it looks, reaches or plants its feet.
uint32_t poses_shared(Poses *poses, Batches *batches, const Actor *actor, float ago);
