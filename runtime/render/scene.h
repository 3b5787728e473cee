// Turns the world's actors, projectiles and impacts into copies of models. Nothing here needs
// OpenGL.
#pragma once

#include "render/frame.h"

typedef struct {
    Model cube, capsule; // for what has no model of its own
    InstanceArray instances;
    ARRAY(Affine) joints;
    Poser poser;
} Scene;

void scene_init(Scene *scene);
void scene_free(Scene *scene);

// Leaves out the actor that the camera is inside.
void scene_gather(Scene *scene, const World *world, const Camera *camera, float blend);

// Turns +Z to `yaw` and `pitch`.
Quat rotation_towards(float yaw, float pitch);
