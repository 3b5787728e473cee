#include "content/model/normal_map.h"

#include "content/model/skin.h"
#include "math/transforms.h"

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

Tangent tangent_moved(Tangent tangent, const Affine *by) {
    Vec3 direction = vec3_normalized(affine_direction(by, tangent.direction));
    tangent.direction = vec3_within(direction, 2) ? direction : (Vec3){0};
    if (affine_volume(by) < 0) tangent.handedness = -tangent.handedness;
    return tangent;
}

void model_skin_tangents(Model *model, const Affine *joints) {
    for (uint32_t i = 0; joints && i < model->tangents.count; i++) {
        Vertex along = model->vertices.items[i];
        along.normal = model->tangents.items[i].direction;
        model->tangents.items[i].direction = vertex_skinned(&along, joints).normal;
    }
}

void model_copy_tangents(Model *model, uint32_t first, const Model *source, const Affine *by) {
    for (uint32_t i = 0; i < source->tangents.count; i++)
        model_set_tangent(model, first + i, tangent_moved(source->tangents.items[i], by));
}

bool model_has_normal_maps(const Model *model) {
    for (uint32_t i = 0; i < model->parts.count; i++) {
        if (model->parts.items[i].material.normal_image >= 0) return true;
    }
    return false;
}
