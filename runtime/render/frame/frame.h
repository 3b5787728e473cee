// What the view asks to have drawn besides the world. Nothing here needs OpenGL.
#pragma once

#include "render/frame/camera.h"
#include "render/frame/overlay.h"

// A model in front of everything, such as a weapon.
typedef struct {
    const Model *model;
    Pose pose; // in the camera's space, which faces +Z
    float scale;
    Color tint;
    float glow; // at 1 it is all its tint, and shines
    Animator animator;
} Held;

typedef struct {
    // These last from frame to frame.
    Camera camera;
    EffectArray effects;
    DecalArray decals;
    uint32_t level_serial;

    FlatArray lines; // pairs, in the world
    FlatArray faces; // likewise, in threes
    ARRAY(Held) held;
    Overlay overlay;
} Frame;

void frame_init(Frame *frame);
void frame_free(Frame *frame);
void frame_clear(Frame *frame);
// Drops the effects and decals that were made in another level.
void frame_follow_level(Frame *frame, const World *world);

void frame_line(Frame *frame, Vec3 from, Vec3 to, Color color);
// It is unlit, and hides nothing behind it.
void frame_face(Frame *frame, Triangle face, Color color);
// `a` and `b` are two radii at right angles.
void frame_ring(Frame *frame, Vec3 center, Vec3 a, Vec3 b, Color color);
void frame_box(Frame *frame, Bounds box, Color color);
