#include "render/gl/meshes.h"

#include "sim/animation/hidden_nodes.h"

#include <stdlib.h>

// As in placing.glsl.
enum { POSITION, NORMAL, TEXTURE, COLOR, JOINTS, WEIGHTS, FIRST_OF_INSTANCE, FIRST_WEIGHT = 15 };

static const struct {
    int floats;
    size_t offset;
} INSTANCE_FIELDS[] = {
    {4, offsetof(Instance, position)},      {4, offsetof(Instance, rotation)},
    {3, offsetof(Instance, scale)},         {3, offsetof(Instance, tint)},
    {4, offsetof(Instance, flash)},         {3, offsetof(Instance, lamps.color)},
    {3, offsetof(Instance, lamps.towards)},
};

// A model whose every vertex follows one joint reads a quarter as many.
static bool has_smooth_skin(const Model *model) {
    for (uint32_t i = 0; model->joints.count && i < model->vertices.count; i++) {
        if (model->vertices.items[i].weights[0] < 0.9999f) return true;
    }
    return false;
}

// For the vertex array that is bound.
static void describe_instances(const MeshCache *cache, bool morphs) {
    glBindBuffer(GL_ARRAY_BUFFER, cache->instances);
    for (GLuint i = 0; i < COUNT_OF(INSTANCE_FIELDS); i++) {
        gl_attribute(FIRST_OF_INSTANCE + i, INSTANCE_FIELDS[i].floats, sizeof(Instance),
                     INSTANCE_FIELDS[i].offset);
        glVertexAttribDivisor(FIRST_OF_INSTANCE + i, 1);
    }
    if (!morphs) return;
    gl_attribute(FIRST_WEIGHT, 1, sizeof(Instance), offsetof(Instance, weights));
    glVertexAttribDivisor(FIRST_WEIGHT, 1);
}

static Mesh upload(MeshCache *cache, const Batch *batch, Quality quality) {
    const Model *model = batch->model;
    cache->held++;
    Mesh mesh = {.loaded = true,
                 .revision = model->revision,
                 .features = has_smooth_skin(model) ? FEATURE_SMOOTH_SKIN : 0,
                 .textures = textures_upload(model, quality)};
    glGenVertexArrays(1, &mesh.layout);
    glBindVertexArray(mesh.layout);
    glGenBuffers(2, mesh.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertices.count * sizeof(Vertex)),
                 model->vertices.items, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->indices.count * sizeof(uint32_t)),
                 model->indices.items, GL_STATIC_DRAW);
    gl_attribute(POSITION, 3, sizeof(Vertex), offsetof(Vertex, position));
    gl_attribute(NORMAL, 3, sizeof(Vertex), offsetof(Vertex, normal));
    gl_attribute(TEXTURE, 2, sizeof(Vertex), offsetof(Vertex, u));
    gl_attribute(COLOR, 3, sizeof(Vertex), offsetof(Vertex, color));
    gl_attribute(WEIGHTS, 4, sizeof(Vertex), offsetof(Vertex, weights));
    glEnableVertexAttribArray(JOINTS);
    glVertexAttribIPointer(JOINTS, 4, GL_UNSIGNED_SHORT, sizeof(Vertex),
                           (const void *)offsetof(Vertex, joints));
    mesh.extras = extras_of_model(model, batch->morphs || batch->own);
    if (mesh.extras.deltas.buffer) mesh.features |= FEATURE_MORPHED;
    describe_instances(cache, mesh.features & FEATURE_MORPHED);
    gl_check("a model");
    return mesh;
}

static void mesh_free(MeshCache *cache, Mesh *mesh) {
    cache->held -= mesh->loaded;
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(2, mesh->buffers);
    textures_free(&mesh->textures);
    extras_free(&mesh->extras);
    array_free(NULL, &mesh->runs);
    *mesh = (Mesh){0};
}

void meshes_follow(MeshCache *cache, Gpu *gpu, const Scene *scene) {
    if (!cache->instances) glGenBuffers(1, &cache->instances);
    gl_fill_texture_buffer(&cache->joints, UNIT_JOINT_TABLE, GL_RGBA32F, scene->poses.joints.items,
                           scene->poses.joints.count * sizeof(Affine), GL_STREAM_DRAW);
    if (scene->weights.count)
        gl_fill_texture_buffer(&cache->weights, UNIT_MORPH_WEIGHTS, GL_R32F, scene->weights.items,
                               scene->weights.count * sizeof(float), GL_STREAM_DRAW);
    while (cache->meshes.count < scene->batches.all.count)
        array_push(NULL, &cache->meshes, (Mesh){0});
    for (uint32_t i = 0; i < scene->batches.all.count; i++) {
        const Batch *batch = &scene->batches.all.items[i];
        Mesh *mesh = &cache->meshes.items[i];
        if (mesh->loaded && mesh->revision != batch->model->revision) mesh_free(cache, mesh);
        if (!mesh->loaded) *mesh = upload(cache, batch, gpu->quality);
        gpu->stats.instances += batch->copies[PASS_EYE].count + batch->copies[PASS_HELD].count;
    }
    for (uint32_t i = 0; i < scene->blended.count; i++)
        gpu->stats.instances += scene->blended.items[i].fade > 0;
    gpu->stats.meshes = cache->held;
}

static void draw_indices(Gpu *gpu, uint32_t first, uint32_t count, uint32_t copies) {
    if (count == 0) return;
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count, GL_UNSIGNED_INT,
                            (const void *)(first * sizeof(uint32_t)), (GLsizei)copies);
    gl_count_draw(gpu, (uint64_t)count / 3 * copies);
}

// Draws the runs of one part, from `run` on. Those that are shown and lie together go in one call.
static void draw_shown(Gpu *gpu, const MeshRuns *runs, uint32_t run, const HiddenNodes *hidden,
                       uint32_t copies) {
    uint32_t part = runs->items[run].part, first = runs->items[run].first, count = 0;
    for (; run < runs->count && runs->items[run].part == part; run++) {
        const MeshRun *next = &runs->items[run];
        if (hidden_has(hidden, next->node)) {
            draw_indices(gpu, first, count, copies);
            first = next->first + next->count;
            count = 0;
        } else {
            count += next->count;
        }
    }
    draw_indices(gpu, first, count, copies);
}

// The copies all hide the same nodes.
static void draw_alike(MeshCache *cache, Gpu *gpu, const Scene *scene, Copies copies, Stage stage,
                       const Matrix *to_sun) {
    const Model *model = scene->batches.all.items[copies.batch].model;
    const HiddenNodes *hidden = instance_hidden(scene, copies.items);
    Mesh *mesh = &cache->meshes.items[copies.batch];
    if (hidden && !mesh->runs.count) mesh->runs = model_mesh_runs(model);
    if (mesh->features & FEATURE_MORPHED)
        gl_bind_texture_buffer(UNIT_MORPH_DELTAS, &mesh->extras.deltas);
    bool sent = false;
    for (uint32_t i = 0, run = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        Material material = part->material;
        if (!part->count || !material_in_stage(&material, stage)) continue;
        material.fade = copies.fade;
        if (!sent)
            gl_stream(&(Stream){mesh->layout, cache->instances}, copies.items,
                      copies.count * sizeof(Instance));
        sent = true;
        material_use(gpu, &material, &mesh->textures, mesh->features, to_sun);
        if (hidden) {
            while (mesh->runs.items[run].part < i) run++;
            draw_shown(gpu, &mesh->runs, run, hidden, copies.count);
        } else {
            draw_indices(gpu, part->first, part->count, copies.count);
        }
    }
}

typedef struct Ranked {
    uint64_t hidden; // its hash, or 0
    uint32_t copy;
} Ranked;

static int by_hidden(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (a->hidden != b->hidden) return a->hidden < b->hidden ? -1 : 1;
    return (a->copy > b->copy) - (a->copy < b->copy);
}

static bool any_hides(const Scene *scene, Copies copies) {
    for (uint32_t i = 0; scene->hidings.count && i < copies.count; i++) {
        if (copies.items[i].hiding) return true;
    }
    return false;
}

void meshes_draw_copies(MeshCache *cache, Gpu *gpu, const Scene *scene, Copies copies, Stage stage,
                        const Matrix *to_sun) {
    if (!any_hides(scene, copies)) {
        if (copies.count) draw_alike(cache, gpu, scene, copies, stage, to_sun);
        return;
    }
    array_resize(NULL, &cache->ranked, copies.count);
    Ranked *ranked = cache->ranked.items;
    for (uint32_t i = 0; i < copies.count; i++) {
        const HiddenNodes *hidden = instance_hidden(scene, &copies.items[i]);
        ranked[i] = (Ranked){hidden ? hidden->hash : 0, i};
    }
    qsort(ranked, copies.count, sizeof *ranked, by_hidden);
    for (uint32_t i = 0; i < copies.count; i++) {
        array_push(NULL, &cache->alike, copies.items[ranked[i].copy]);
        if (i + 1 < copies.count && ranked[i + 1].hidden == ranked[i].hidden) continue;
        Copies alike = {copies.batch, cache->alike.items, cache->alike.count, copies.fade};
        draw_alike(cache, gpu, scene, alike, stage, to_sun);
        cache->alike.count = 0;
    }
}

void meshes_draw(MeshCache *cache, Gpu *gpu, const Scene *scene, int pass, Stage stage,
                 const Matrix *to_sun) {
    for (uint32_t i = 0; i < scene->batches.all.count; i++) {
        const InstanceArray *copies = &scene->batches.all.items[i].copies[pass];
        meshes_draw_copies(cache, gpu, scene, (Copies){i, copies->items, copies->count, 0}, stage,
                           to_sun);
    }
}

void meshes_forget(MeshCache *cache) {
    for (uint32_t i = 0; i < cache->meshes.count; i++) mesh_free(cache, &cache->meshes.items[i]);
    array_free(NULL, &cache->meshes);
    array_free(NULL, &cache->ranked);
    array_free(NULL, &cache->alike);
}
