// Where the world is seen from. Nothing here needs OpenGL.
#pragma once

#include "sim/actor/actor.h"

// It looks along `yaw`, as an actor would, and `pitch` degrees up.
typedef struct {
    ActorRef follow; // it sits at this actor's eye, or else at `position`
    Vec3 position;
    Vec3 offset; // to the right, up and forward
    float yaw, pitch, roll;
    float distance; // it backs off this far, or until the level or a door is in the way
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
    float near;        // nothing closer ahead is drawn
    int width, height;
} Viewpoint;

// `blend` runs from 0 at the last tick but one to 1 at the last.
Viewpoint camera_place(const Camera *camera, const World *world, float blend, int width,
                       int height);

// Pixels from the top left. Fails for a point behind the eye.
bool viewpoint_project(const Viewpoint *viewpoint, Vec3 point, float *x, float *y);

// Whether the picture is taken from within this actor.
static inline bool camera_is_inside(const Camera *camera, uint32_t id) {
    return id && id == camera->follow.id && camera->distance == 0;
}

// Looks down the sun's rays at all within `reach` of about `middle`. It moves only by whole texels,
// so the edges of shadows keep still.
Matrix sun_matrix(Vec3 sun, Vec3 middle, float reach, int texels);
bool matrix_equal(const Matrix *a, const Matrix *b);

// What a matrix can see. It has no near side, since what is nearer the sun still casts a shadow.
typedef struct {
    struct {
        Vec3 inwards;
        float offset;
    } sides[5];
} Frustum;

Frustum frustum_of(const Matrix *to_clip);
// Either may say yes to what is just outside a corner.
bool frustum_has_sphere(const Frustum *frustum, Vec3 center, float radius);
bool frustum_has_box(const Frustum *frustum, Bounds box);
