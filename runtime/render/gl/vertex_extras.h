// What only the vertices of a model with normal maps or morph targets have, in buffers of its own.
#pragma once

#include "content/model/model.h"
#include "render/gl/gl.h"

// As placing.glsl reads it.
typedef struct {
    Tangent tangent;
    float first_delta, deltas;
} VertexExtra;

// A zeroed one is empty.
typedef struct {
    GLuint vertices;
    TextureBuffer deltas; // none if the model does not morph
} Extras;

// Each adds attributes to the vertex array that is bound.
Extras extras_upload(const VertexExtra *items, size_t count);
// If the graphics card cannot hold its deltas, it is left as it rests.
Extras extras_of_model(const Model *model, bool morphs);

void extras_free(Extras *extras);
