#include "render/scene/simplify.h"

#include "base/hash.h"
#include "base/heap.h"

#include <assert.h>
#include <stdlib.h>

// Finds a number by its key, with open addressing. A key of 0 is a free slot.
typedef struct {
    struct Entry {
        uint64_t key;
        uint32_t value;
    } * entries;
    uint64_t size;
} Table;

// What has been merged into one vertex so far.
typedef struct {
    float area;
    float furthest; // from the middle of its joint's share
} Sum;

typedef struct {
    const Model *model;
    Vec3 *rested;   // each vertex, when no clip plays
    Bounds *shares; // round each joint's vertices
    float cell;
    Table vertices, triangles;
    Sum *sums; // one for each of the result's vertices
    Model result;
} Work;

static struct Entry *table_find(const Table *table, uint64_t key) {
    uint64_t slot = key % table->size;
    while (table->entries[slot].key && table->entries[slot].key != key)
        slot = (slot + 1) % table->size;
    return &table->entries[slot];
}

static uint16_t main_joint(const Model *model, const Vertex *vertex) {
    int best = 0;
    for (int i = 1; i < 4; i++) best = vertex->weights[i] > vertex->weights[best] ? i : best;
    return model->joints.count ? vertex->joints[best] : 0;
}

static uint64_t cluster_of(const Work *work, uint32_t index, uint32_t part) {
    uint16_t joint = main_joint(work->model, &work->model->vertices.items[index]);
    Bounds share = work->shares[joint];
    Vec3 size = vec3_sub(share.max, share.min), at = vec3_sub(work->rested[index], share.min);
    uint64_t key = hash_u64(hash_u64(HASH_START, part), joint);
    for (int axis = 0; vec3_length(size) >= work->cell && axis < 3; axis++) {
        float side = maxf(vec3_axis(size, axis), 1e-9f), cells = maxf(roundf(side / work->cell), 2);
        key = hash_u64(key, (uint64_t)clampf(vec3_axis(at, axis) / side * cells, 0, cells - 1));
    }
    return key | 1;
}

static Color texel_at(const Model *model, int number, float u, float v) {
    if (number < 0) return (Color){1, 1, 1, 1};
    const Image *image = &model->images.items[number];
    float x = clampf((u - floorf(u)) * (float)image->width, 0, (float)image->width - 1);
    float y = clampf((v - floorf(v)) * (float)image->height, 0, (float)image->height - 1);
    const uint8_t *bytes = image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
    return (Color){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255,
                   (float)bytes[3] / 255};
}

// A cluster sits at its outermost vertex, because a mean would shrink the model.
static uint32_t merge(Work *work, uint32_t index, uint32_t part, Vec3 paint, float area) {
    const Vertex *from = &work->model->vertices.items[index];
    uint16_t joint = main_joint(work->model, from);
    uint64_t key = cluster_of(work, index, part);
    struct Entry *entry = table_find(&work->vertices, key);
    if (!entry->key) {
        *entry = (struct Entry){key, work->result.vertices.count};
        array_push(NULL, &work->result.vertices, (Vertex){.joints = {joint}, .weights = {1}});
        work->sums[entry->value] = (Sum){0, -1};
    }
    assert(work->result.vertices.items);
    Vertex *to = &work->result.vertices.items[entry->value];
    Sum *sum = &work->sums[entry->value];
    float out = vec3_distance(work->rested[index], bounds_center(work->shares[joint]));
    if (out > sum->furthest) to->position = from->position;
    *sum = (Sum){sum->area + area, maxf(sum->furthest, out)};
    Vec3 color = {from->color.x * paint.x, from->color.y * paint.y, from->color.z * paint.z};
    to->color = vec3_lerp(to->color, color, area / sum->area);
    to->normal = vec3_add_scaled(to->normal, from->normal, area);
    return entry->value;
}

static void add_triangle(Work *work, const uint32_t corners[3]) {
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) return;
    uint64_t key = 0; // the same whichever corner comes first
    for (int i = 0; i < 3; i++)
        key += hash_u64(hash_u64(HASH_START, corners[i]), corners[(i + 1) % 3]);
    struct Entry *entry = table_find(&work->triangles, key | 1);
    if (entry->key) return;
    entry->key = key | 1;
    for (int i = 0; i < 3; i++) array_push(NULL, &work->result.indices, corners[i]);
}

static void add_part(Work *work, uint32_t number) {
    const Model *model = work->model;
    const ModelPart *part = &model->parts.items[number];
    Material material = part->material;
    uint32_t first = work->result.indices.count;
    float total = 0, opacity = 0;
    Vec3 glow = {0};
    for (uint32_t at = part->first; at < part->first + part->count; at += 3) {
        const uint32_t *from = &model->indices.items[at];
        const Vertex *all = model->vertices.items;
        float u = (all[from[0]].u + all[from[1]].u + all[from[2]].u) / 3;
        float v = (all[from[0]].v + all[from[1]].v + all[from[2]].v) / 3;
        Color paint = texel_at(model, material.image, u, v);
        if (material.alpha == ALPHA_MASK && paint.a * material.opacity < material.cutoff) continue;
        Triangle rested = {work->rested[from[0]], work->rested[from[1]], work->rested[from[2]]};
        float area = maxf(vec3_length(triangle_normal(&rested)), 1e-12f);
        total += area;
        opacity += (paint.a - opacity) * area / total;
        glow = vec3_lerp(glow, color_to_linear(texel_at(model, material.glow_image, u, v)),
                         area / total);
        uint32_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = merge(work, from[i], number, color_to_linear(paint), area);
        add_triangle(work, corners);
    }
    material.image = material.glow_image = -1;
    material.glow =
        (Vec3){material.glow.x * glow.x, material.glow.y * glow.y, material.glow.z * glow.z};
    if (material.alpha == ALPHA_BLEND) material.opacity *= opacity;
    if (work->result.indices.count > first) model_end_part(&work->result, first, material);
}

static Table table_for(uint64_t most) {
    return (Table){heap_alloc(2 * most + 1, sizeof(struct Entry)), 2 * most + 1};
}

static Model clustered(const Model *model, const Affine *rest, float cell) {
    Work work = {.model = model,
                 .rested = heap_alloc(model->vertices.count + 1, sizeof(Vec3)),
                 .shares = heap_alloc(model->joints.count + 1, sizeof(Bounds)),
                 .cell = cell,
                 .sums = heap_alloc(model->indices.count + 1, sizeof(Sum)),
                 .vertices = table_for(model->indices.count),
                 .triangles = table_for(model->indices.count / 3)};
    for (uint32_t i = 0; i <= model->joints.count; i++) work.shares[i] = bounds_empty();
    for (uint32_t i = 0; i < model->vertices.count; i++) {
        Bounds *share = &work.shares[main_joint(model, &model->vertices.items[i])];
        work.rested[i] = vertex_skinned(&model->vertices.items[i], rest).position;
        *share = bounds_with(*share, work.rested[i]);
    }
    for (uint32_t i = 0; i < model->parts.count; i++) add_part(&work, i);
    for (uint32_t i = 0; i < work.result.vertices.count; i++) {
        Vec3 *normal = &work.result.vertices.items[i].normal;
        *normal = vec3_length(*normal) > 1e-15f ? vec3_normalized(*normal) : (Vec3){0, 1, 0};
    }
    free(work.rested);
    free(work.shares);
    free(work.vertices.entries);
    free(work.triangles.entries);
    free(work.sums);
    return work.result;
}

// Across what is drawn.
static float span_of(const Model *model, const Affine *rest) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < model->indices.count; i++)
        bounds = bounds_with(
            bounds, vertex_skinned(&model->vertices.items[model->indices.items[i]], rest).position);
    return model->indices.count ? vec3_distance(bounds.min, bounds.max) : 0;
}

// A body made of many short bones would vanish bone by bone, so it gets a finer cell.
Model model_simplified(const Model *model, const Affine *rest, float cell) {
    Model result = clustered(model, rest, cell);
    float least = 0.6f * span_of(model, rest);
    for (int tries = 0; tries < 4 && span_of(&result, rest) < least; tries++) {
        model_free(&result);
        cell /= 2;
        result = clustered(model, rest, cell);
    }
    return result;
}
