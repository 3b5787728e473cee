// What a picture is drawn on. It holds sRGB, and its alpha is how much each pixel glows. On the
// lowest preset it is plain bytes, and the shaders make the sRGB.
#pragma once

#include "render/gl/gl.h"

enum { MOST_BLOOM_STEPS = 8 };

typedef struct {
    GLuint target, texture;
    int width, height;
} Sheet;

// A zeroed one is ready.
typedef struct {
    const Preset *preset;
    int width, height; // as it is shown; the picture is smaller if the driver cannot have that
    int samples;
    Sheet picture;
    GLuint sampled, stores[2]; // the target with several samples a pixel; its colour, and the depth
    Sheet bloom[MOST_BLOOM_STEPS];
    int bloom_steps;
} Canvas;

// If that changes anything, the picture is black. What the driver refuses is named, and done
// without.
void canvas_resize(Canvas *canvas, const Preset *preset, int width, int height);
void canvas_begin(const Canvas *canvas);
// Smooths edges and spreads glow.
void canvas_finish(const Canvas *canvas, Gpu *gpu);
// Makes the finished picture the target.
void canvas_bind(const Canvas *canvas);

void canvas_show(const Canvas *canvas);
Image canvas_read(const Canvas *canvas);
