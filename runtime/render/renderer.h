// Draws a world with OpenGL 3.3, and never changes it. The context must be current for every call.
#pragma once

#include "render/frame.h"

typedef struct Renderer Renderer;

// Edges are smooth and shadows fine, unless the driver draws in software and the pictures are not
// `stills`.
Renderer *renderer_create(bool stills, Error *error);
// What the graphics card holds goes with the context.
void renderer_destroy(Renderer *renderer);

void renderer_draw(Renderer *renderer, const World *world, Frame *frame, const Viewpoint *viewpoint,
                   float blend);

// Both take the last picture drawn: to the window, or to memory.
void renderer_show(Renderer *renderer);
Image renderer_read(Renderer *renderer);
