// What the view asks to have drawn over the world, for one frame. Nothing here needs OpenGL.
#pragma once

#include "render/camera.h"
#include "render/font.h"

typedef struct {
    Vec3 position;
    float u, v; // in the font's atlas
    Color color;
} FlatVertex;

typedef ARRAY(FlatVertex) FlatArray;

// One copy of a model.
typedef struct {
    const Model *model;
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    Vec3 tint;    // linear
    float glow;   // 1 for unlit
    float joints; // 1 more than where its joints start in the scene's, or 0 if it is as it was read
} Instance;

typedef ARRAY(Instance) InstanceArray;

typedef struct {
    float x, y;
    float size;  // of a line, in pixels
    float wrap;  // the width at which lines break, or 0
    float align; // 0 for left, 0.5 for the middle and 1 for right
    Color color;
} TextStyle;

typedef struct {
    float width, height;
} TextSize;

typedef struct {
    Camera camera; // lasts from frame to frame
    Font *font;
    FlatArray lines;    // pairs, in the world
    FlatArray overlay;  // triangles, in pixels from the top left
    InstanceArray held; // in the camera's space, facing +Z, and in front of everything
} Frame;

void frame_init(Frame *frame);
void frame_free(Frame *frame);
void frame_clear(Frame *frame);

void frame_line(Frame *frame, Vec3 from, Vec3 to, Color color);
// `a` and `b` are two radii at right angles.
void frame_ring(Frame *frame, Vec3 center, Vec3 a, Vec3 b, Color color);
void frame_box(Frame *frame, Bounds box, Color color);

void frame_rect(Frame *frame, float x, float y, float width, float height, Color color);
// UTF-8. Text of no opacity is only measured.
TextSize frame_text(Frame *frame, const char *text, TextStyle style);
