// Where the world is seen from. Nothing here needs OpenGL.
#pragma once

#include "sim/state.h"

// It looks along `yaw`, as an actor would, and `pitch` degrees up.
typedef struct {
    ActorRef follow; // it sits at this actor's eye, or else at `position`
    Vec3 position;
    Vec3 offset; // to the right, up and forward
    float yaw, pitch, roll;
    float distance; // it backs off this far, or until the level is in the way
    float fov;      // from top to bottom
} Camera;

// Columns first, as OpenGL takes it.
typedef struct {
    float columns[4][4];
} Matrix;

// A camera, placed for one frame.
typedef struct {
    Matrix to_clip;
    Vec3 eye, right, up, forward;
    float half_height; // of the picture, one metre ahead
    int width, height;
} Viewpoint;

// `blend` runs from 0 at the last tick but one to 1 at the last.
Viewpoint camera_place(const Camera *camera, const World *world, float blend, int width,
                       int height);

// Pixels from the top left. Fails for a point behind the eye.
bool viewpoint_project(const Viewpoint *viewpoint, Vec3 point, float *x, float *y);

// Takes the ground around the viewpoint into a shadow map of `texels` a side.
Matrix viewpoint_sun(const Viewpoint *viewpoint, Vec3 sun, int texels);

static inline Pose actor_pose_between(const Actor *actor, float blend) {
    return (Pose){vec3_lerp(actor->previous.position, actor->pose.position, blend),
                  quat_blend(actor->previous.rotation, actor->pose.rotation, blend)};
}
