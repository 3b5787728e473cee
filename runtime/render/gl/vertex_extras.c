#include "render/gl/vertex_extras.h"

#include "base/heap.h"
#include "content/model/normal_map.h"

#include <stdlib.h>

// As in placing.glsl.
enum { TANGENT = 13, NORMAL_PLACE_AND_DELTAS };

// Two texels.
typedef struct {
    Vec3 position;
    float target;
    Vec3 normal;
    float unused;
} Delta;

Extras extras_upload(const VertexExtra *items, size_t count) {
    Extras extras = {0};
    glGenBuffers(1, &extras.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, extras.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *items), items, GL_STATIC_DRAW);
    gl_attribute(TANGENT, 4, sizeof *items, offsetof(VertexExtra, tangent.direction));
    gl_attribute(NORMAL_PLACE_AND_DELTAS, 4, sizeof *items, offsetof(VertexExtra, tangent.u));
    return extras;
}

// Sorts them by vertex, and tells each vertex where its own are. A float counts them exactly.
static TextureBuffer upload_deltas(const Model *model, VertexExtra *items) {
    for (uint32_t i = 0; i < model->deltas.count; i++)
        items[model->deltas.items[i].vertex].deltas++;
    for (uint32_t i = 0, first = 0; i < model->vertices.count; i++) {
        items[i].first_delta = (float)first;
        first += (uint32_t)items[i].deltas;
        items[i].deltas = 0;
    }
    Delta *sorted = heap_alloc(model->deltas.count, sizeof *sorted);
    for (uint32_t i = 0; i < model->deltas.count; i++) {
        const MorphDelta *delta = &model->deltas.items[i];
        VertexExtra *item = &items[delta->vertex];
        sorted[(size_t)(item->first_delta + item->deltas++)] =
            (Delta){delta->position, (float)delta->target, delta->normal, 0};
    }
    TextureBuffer deltas = {0};
    gl_fill_texture_buffer(&deltas, UNIT_MORPH_DELTAS, GL_RGBA32F, sorted,
                           model->deltas.count * sizeof *sorted, GL_STATIC_DRAW);
    free(sorted);
    return deltas;
}

Extras extras_of_model(const Model *model, bool morphs) {
    morphs = morphs && model->deltas.count &&
             model->deltas.count <= (unsigned)gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE) / 2;
    if (!morphs && !model_has_normal_maps(model)) return (Extras){0};
    VertexExtra *items = heap_alloc(model->vertices.count, sizeof *items);
    for (uint32_t i = 0; i < model->vertices.count; i++) items[i].tangent = model_tangent(model, i);
    TextureBuffer deltas = morphs ? upload_deltas(model, items) : (TextureBuffer){0};
    Extras extras = extras_upload(items, model->vertices.count);
    extras.deltas = deltas;
    free(items);
    return extras;
}

void extras_free(Extras *extras) {
    glDeleteBuffers(1, &extras->vertices);
    gl_texture_buffer_free(&extras->deltas);
    extras->vertices = 0;
}
