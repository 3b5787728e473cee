// Draws what takes no light: the overlay with its images, and lines in the world.
#pragma once

#include "render/frame/overlay.h"
#include "render/gl/gl.h"

enum { MOST_UI_IMAGES = 1024 };

typedef struct {
    char *path;
    uint32_t texture;
    int width, height;
    bool fresh; // it has just been read
} UiImage;

// A zeroed one is ready.
typedef struct {
    Stream stream;
    bool atlas_whole; // it has been sent, and at its full size
    GLuint atlas;
    ARRAY(UiImage) images;
    size_t image_texels;
} Flat;

// Read once. One that cannot be had is a checkerboard, and fails only the first time. Past
// MOST_UI_IMAGES it always fails, and has no texture.
bool flat_image(Flat *flat, const char *path, UiImage *image, Error *error);
void flat_forget_images(Flat *flat);

// Comes before either is drawn.
void flat_take_font(Flat *flat, Font *font);
void flat_draw_shapes(Flat *flat, Gpu *gpu, GLenum mode, const FlatArray *vertices,
                      const Matrix *to_clip);
void flat_draw_overlay(Flat *flat, Gpu *gpu, const Overlay *overlay, int width, int height);
