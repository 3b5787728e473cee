// Adds effects, projectiles and their sparks to a scene. A particle is a function of its effect's
// seed and age, so nothing is kept from one picture to the next. Nothing here needs OpenGL.
#pragma once

#include "render/scene/scene.h"

// Leaves the sprites in order, the furthest first.
void particles_gather(Scene *scene, const RenderContext *context);
