#include "sim/light/casters.h"

static bool is_opaque(const Material *material) {
    return !material->invisible && material->alpha == ALPHA_OPAQUE && material->fade == 0;
}

static bool shines(const Material *material) {
    return material->unlit || (!vec3_is_zero(material->glow) && material->glow_image < 0);
}

static TriangleArray opaque_triangles(const Model *model, bool shining) {
    TriangleArray triangles = {0};
    const Vertex *all = model->vertices.items;
    for (uint32_t p = 0; p < model->parts.count; p++) {
        const ModelPart *part = &model->parts.items[p];
        if (!is_opaque(&part->material) || shines(&part->material) != shining) continue;
        for (uint32_t i = 0; i < part->count; i += 3) {
            const uint32_t *at = &model->indices.items[part->first + i];
            array_push(NULL, &triangles,
                       (Triangle){all[at[0]].position, all[at[1]].position, all[at[2]].position});
        }
    }
    return triangles;
}

TriangleArray casters_for_lamps(const Model *model) {
    return opaque_triangles(model, false);
}

TriangleArray casters_for_sun_alone(const Model *model) {
    return opaque_triangles(model, true);
}
