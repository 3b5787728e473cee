// Draws a world with OpenGL 3.3, and never changes it. The context must be current for every call.
#pragma once

#include "render/frame/frame.h"
#include "render/gl/flat.h"

typedef struct Renderer Renderer;

// Its quality is high, unless the driver draws in software and the pictures are not `stills`.
Renderer *renderer_create(bool stills, Error *error);
// What the graphics card holds goes with the context.
void renderer_destroy(Renderer *renderer);

Quality renderer_quality(const Renderer *renderer);
void renderer_set_quality(Renderer *renderer, Quality quality);
const char *renderer_driver(void);
// Of the last picture of the world.
RenderStats renderer_stats(const Renderer *renderer);

// As `flat_image`.
bool renderer_image(Renderer *renderer, const char *path, UiImage *image, Error *error);

// Compiles the shaders in those mounted mods' `assets/shaders/`, but does not yet use them. The
// last mod wins. An error starts with file:line.
bool renderer_prepare_reload(Renderer *renderer, const char *const *mods, int count, Error *error);
// Uses or drops what was prepared, if anything. Keeping also forgets the overlay's images.
void renderer_finish_reload(Renderer *renderer, bool keep);

// Bakes the level's light if the level is new. That is slow, and a watcher of its progress may draw
// overlays meanwhile, so it comes before a frame is begun.
void renderer_follow_level(Renderer *renderer, const World *world);
void renderer_draw(Renderer *renderer, const World *world, Frame *frame, const Viewpoint *viewpoint,
                   float blend);
// Only the overlay: over the last picture, or over black if there is none of that size.
void renderer_draw_overlay(Renderer *renderer, Frame *frame, int width, int height);

// Both take the last picture drawn: to the window, or to memory.
void renderer_show(Renderer *renderer);
Image renderer_read(Renderer *renderer);
