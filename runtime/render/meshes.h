// Models as the graphics card holds them. All copies of one model are drawn in one call a texture.
#pragma once

#include "render/frame.h"
#include "render/gl.h"

typedef struct {
    const Model *model;
    GLuint layout, buffers[2];
    GLuint *textures;
    uint32_t texture_count;
} Mesh;

// A zeroed cache is empty.
typedef struct {
    ARRAY(Mesh) meshes;
    GLuint instances;
} MeshCache;

// Sorts the instances by model, and draws them with the program in use.
void meshes_draw(MeshCache *cache, GLuint program, Instance *instances, uint32_t count);

// For when a model is gone, and another may take its address.
void meshes_forget(MeshCache *cache, const Model *model);
void meshes_free(MeshCache *cache);
