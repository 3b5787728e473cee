#include "content/model/model.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

void extra_free(ModelExtra *extra) {
    for (uint32_t i = 0; i < extra->members.count; i++) extra_free(&extra->members.items[i]);
    array_free(NULL, &extra->members);
    free(extra->key);
    free(extra->string);
}

static void node_free(ModelNode *node) {
    extra_free(&node->extras);
    free(node->name);
}

void model_free(Model *model) {
    for (uint32_t i = 0; i < model->clips.count; i++) clip_free(&model->clips.items[i]);
    array_free(NULL, &model->clips);
    array_free(NULL, &model->joints);
    for (uint32_t i = 0; i < model->morphs.count; i++) free(model->morphs.items[i].name);
    array_free(NULL, &model->morphs);
    array_free(NULL, &model->deltas);
    array_free(NULL, &model->meshes);
    array_free(NULL, &model->tangents);
    for (uint32_t i = 0; i < model->images.count; i++) free(model->images.items[i].pixels);
    for (uint32_t i = 0; i < model->nodes.count; i++) node_free(&model->nodes.items[i]);
    array_free(NULL, &model->vertices);
    array_free(NULL, &model->indices);
    array_free(NULL, &model->parts);
    array_free(NULL, &model->lights);
    array_free(NULL, &model->images);
    array_free(NULL, &model->nodes);
    extra_free(&model->settings);
    model->settings = (ModelExtra){0};
}

static float to_linear(float part) {
    return part <= 0.04045f ? part / 12.92f : powf((part + 0.055f) / 1.055f, 2.4f);
}

Vec3 color_to_linear(Color color) {
    return vec3_of(to_linear(color.r), to_linear(color.g), to_linear(color.b));
}

bool model_has_room(const Model *model, uint64_t vertices, uint64_t triangles, Error *error) {
    if (model->indices.count / 3 + triangles > MODEL_MOST_TRIANGLES)
        return error_set(error, "it has more than %d triangles", MODEL_MOST_TRIANGLES);
    if (model->vertices.count + vertices > MODEL_MOST_VERTICES)
        return error_set(error, "it has more than %d vertices", MODEL_MOST_VERTICES);
    return true;
}

uint64_t model_pixels(const Model *model) {
    uint64_t pixels = 0;
    for (uint32_t i = 0; i < model->images.count; i++)
        pixels += image_pixels(&model->images.items[i]);
    return pixels;
}

int model_share_last_image(Model *model) {
    uint32_t last = model->images.count - 1, index = 0;
    while (index < last && !image_equal(&model->images.items[index], &model->images.items[last]))
        index++;
    if (index < last) free(model->images.items[--model->images.count].pixels);
    return (int)index;
}

void model_mend_normals(Model *model) {
    const uint32_t *at = model->indices.items + model->indices.count - 3;
    Vertex *vertices = model->vertices.items;
    Triangle triangle = {vertices[at[0]].position, vertices[at[1]].position,
                         vertices[at[2]].position};
    for (int i = 0; i < 3; i++) {
        if (vec3_is_zero(vertices[at[i]].normal))
            vertices[at[i]].normal = vec3_normalized(triangle_normal(&triangle));
    }
}

int material_compare(const Material *a, const Material *b) {
    const double pairs[][2] = {
        {a->invisible, b->invisible},
        {a->alpha, b->alpha},
        {a->image, b->image},
        {a->glow_image, b->glow_image},
        {a->glow.x, b->glow.x},
        {a->glow.y, b->glow.y},
        {a->glow.z, b->glow.z},
        {a->opacity, b->opacity},
        {a->cutoff, b->cutoff},
        {a->unlit, b->unlit},
        {a->two_sided, b->two_sided},
        {a->intangible, b->intangible},
        {a->fade, b->fade},
        {a->clip, b->clip},
        {a->normal_image, b->normal_image},
        {a->normal_scale, b->normal_scale},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] != pairs[i][1]) return pairs[i][0] < pairs[i][1] ? -1 : 1;
    }
    return 0;
}

void model_end_part(Model *model, uint32_t first, Material material) {
    uint32_t count = model->indices.count - first;
    ModelPart *last = model->parts.count ? &model->parts.items[model->parts.count - 1] : NULL;
    if (last && material_compare(&last->material, &material) == 0) {
        last->count += count;
    } else if (count) {
        array_push(NULL, &model->parts, (ModelPart){first, count, material});
    }
}

static int by_material(const void *left, const void *right) {
    const ModelPart *a = left, *b = right;
    int order = material_compare(&a->material, &b->material);
    return order ? order : (a->first > b->first) - (a->first < b->first);
}

void model_group_parts(Model *model) {
    uint32_t count = model->parts.count;
    if (count < 2) return;
    ModelPart *parts = heap_copy(model->parts.items, count * sizeof *parts);
    uint32_t *indices = heap_copy(model->indices.items, model->indices.count * sizeof *indices);
    qsort(parts, count, sizeof *parts, by_material);
    model->parts.count = model->indices.count = 0;
    for (const ModelPart *part = parts; part < parts + count; part++) {
        uint32_t first = model->indices.count;
        memcpy(model->indices.items + first, indices + part->first, part->count * sizeof *indices);
        model->indices.count += part->count;
        model_end_part(model, first, part->material);
    }
    free(indices);
    free(parts);
}

static void add_quad(Model *model, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < COUNT_OF(corners); i++) array_push(NULL, &model->indices, corners[i]);
}

void model_add_block(Model *model, const Vec3 corners[8], Color color, Material material) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t first = model->indices.count;
    for (int face = 0; face < 6; face++) {
        const int *at = faces[face];
        Vec3 normal = vec3_normalized(vec3_cross(vec3_sub(corners[at[2]], corners[at[0]]),
                                                 vec3_sub(corners[at[3]], corners[at[1]])));
        uint32_t base = model->vertices.count;
        for (int i = 0; i < 4; i++) {
            array_push(NULL, &model->vertices,
                       (Vertex){corners[at[i]], normal, 0, 0, color_to_linear(color), {0}, {0}});
        }
        add_quad(model, base, base + 1, base + 2, base + 3);
    }
    model_end_part(model, first, material);
}

void box_corners(Bounds box, Vec3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        corners[i] = vec3_of(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                             i & 4 ? box.max.z : box.min.z);
    }
}

void model_add_box(Model *model, Bounds box, Color color) {
    Vec3 corners[8];
    box_corners(box, corners);
    model_add_block(model, corners, color, PLAIN_MATERIAL);
}

void model_add_capsule(Model *model, float radius, float height, Color color) {
    enum { SIDES = 12, HALF_RINGS = 4 };
    uint32_t first = model->indices.count, base = model->vertices.count;
    for (uint32_t ring = 0; ring < 2 * HALF_RINGS; ring++) {
        bool upper = ring >= HALF_RINGS;
        float latitude = radians(90.0f * (float)(ring - upper) / (HALF_RINGS - 1) - 90);
        for (uint32_t side = 0; side < SIDES; side++) {
            Vec3 outward = vec3_scale(yaw_forward(360.0f * (float)side / SIDES), cosf(latitude));
            Vec3 normal = vec3_raised(outward, sinf(latitude));
            Vec3 position =
                vec3_raised(vec3_scale(normal, radius), upper ? height - radius : radius);
            array_push(NULL, &model->vertices,
                       (Vertex){position, normal, 0, 0, color_to_linear(color), {0}, {0}});
            if (ring == 0) continue;
            uint32_t here = base + ring * SIDES + side,
                     next = base + ring * SIDES + (side + 1) % SIDES;
            add_quad(model, here - SIDES, next - SIDES, next, here);
        }
    }
    model_end_part(model, first, PLAIN_MATERIAL);
}

const ModelNode *model_find_node(const Model *model, const char *name) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        if (strcmp(model->nodes.items[i].name, name) == 0) return &model->nodes.items[i];
    }
    for (uint32_t i = 0; i < model->aliases.count; i++) {
        const NodeAlias *alias = &model->aliases.items[i];
        if (strcmp(alias->name, name) == 0) return &model->nodes.items[alias->node];
    }
    return NULL;
}
