#include "content/model/normal_map.h"

#include <stdlib.h>

static bool is_lost(Image image) {
    Image lost = image_checkerboard();
    image.sampler = lost.sampler;
    bool same = image_equal(&image, &lost);
    free(lost.pixels);
    return same;
}

void material_set_normal_map(Material *material, const Model *model, int image, float scale) {
    if (image < 0 || scale == 0 || material->unlit || is_lost(model->images.items[image])) return;
    material->normal_image = image;
    material->normal_scale = clampf(scale, -100, 100);
}

void model_set_tangent(Model *model, uint32_t vertex, Tangent tangent) {
    while (model->tangents.count <= vertex) {
        Tangent implied = model_tangent(model, model->tangents.count);
        array_push(NULL, &model->tangents, implied);
    }
    model->tangents.items[vertex] = tangent;
}

Tangent model_tangent(const Model *model, uint32_t vertex) {
    if (vertex < model->tangents.count) return model->tangents.items[vertex];
    return (Tangent){.u = model->vertices.items[vertex].u, .v = model->vertices.items[vertex].v};
}
