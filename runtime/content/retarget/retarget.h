// Remakes a clip of one humanoid for another, frame by frame.
#pragma once

#include "content/retarget/body_fit.h"

enum { GAIT_SAMPLES = 48 };

// How many poses `retarget_clip` works out, which is what it costs.
uint32_t retarget_frames(const Clip *clip);
// The new clip has no name.
Clip retarget_clip(const BodyFit *fit, const Clip *clip);

// How fast the ground passes under a clip's feet, in the model's units a second. 0 if it is no
// gait.
float gait_speed(const TPose *t_pose, const Clip *clip);
