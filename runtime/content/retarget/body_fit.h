// Makes one humanoid take the pose of another. Each part turns as the other's does. Then the body
// is raised or lowered and its legs bent, so that it meets the floor where the other does.
#pragma once

#include "content/retarget/t_pose.h"

// A node of the target turns as the source does at `share` of the way from one node to another.
typedef struct {
    uint32_t from, to; // `to` is NO_NODE for one that only goes with its leader
    float share;
    float curl; // degrees about Z in the T-pose, before that
} Following;

typedef struct {
    const TPose *source, *target;
    Following *following; // for each of the target's nodes
    float scale;          // of the source's distances, which is that of their legs
} BodyFit;

BodyFit body_fit_make(const TPose *source, const TPose *target);
void body_fit_free(BodyFit *fit);

void body_fit_pose(const BodyFit *fit, const BodyPose *source, BodyPose *target);
