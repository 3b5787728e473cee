#include "render/gl/meshes.h"

// As in placing.glsl.
enum { POSITION, NORMAL, TEXTURE, COLOR, JOINTS, WEIGHTS, FIRST_OF_INSTANCE };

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

static Mesh upload(MeshCache *cache, const Model *model, Quality quality) {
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
    glBindBuffer(GL_ARRAY_BUFFER, cache->instances);
    for (GLuint i = 0; i < COUNT_OF(INSTANCE_FIELDS); i++) {
        gl_attribute(FIRST_OF_INSTANCE + i, INSTANCE_FIELDS[i].floats, sizeof(Instance),
                     INSTANCE_FIELDS[i].offset);
        glVertexAttribDivisor(FIRST_OF_INSTANCE + i, 1);
    }
    gl_check("a model");
    return mesh;
}

static void mesh_free(MeshCache *cache, Mesh *mesh) {
    cache->held -= mesh->loaded;
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(2, mesh->buffers);
    textures_free(&mesh->textures);
    *mesh = (Mesh){0};
}

static void create_buffers(MeshCache *cache) {
    glGenBuffers(1, &cache->instances);
    glGenBuffers(1, &cache->joint_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, cache->joint_buffer);
    glActiveTexture(GL_TEXTURE0 + UNIT_JOINT_TABLE);
    glGenTextures(1, &cache->joint_texture);
    glBindTexture(GL_TEXTURE_BUFFER, cache->joint_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, cache->joint_buffer);
    glActiveTexture(GL_TEXTURE0);
}

void meshes_follow(MeshCache *cache, Gpu *gpu, const Scene *scene) {
    if (!cache->instances) create_buffers(cache);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(scene->poses.joints.count * sizeof(Affine)),
                 scene->poses.joints.items, GL_STREAM_DRAW);
    while (cache->meshes.count < scene->batches.all.count)
        array_push(NULL, &cache->meshes, (Mesh){0});
    for (uint32_t i = 0; i < scene->batches.all.count; i++) {
        const Batch *batch = &scene->batches.all.items[i];
        Mesh *mesh = &cache->meshes.items[i];
        if (mesh->loaded && mesh->revision != batch->model->revision) mesh_free(cache, mesh);
        if (!mesh->loaded) *mesh = upload(cache, batch->model, gpu->quality);
        gpu->stats.instances += batch->copies[PASS_EYE].count + batch->copies[PASS_HELD].count;
    }
    for (uint32_t i = 0; i < scene->veils.count; i++)
        gpu->stats.instances += scene->veils.items[i].fade > 0;
    gpu->stats.meshes = cache->held;
}

void meshes_draw_copies(MeshCache *cache, Gpu *gpu, const Scene *scene, Copies copies, Stage stage,
                        const Matrix *to_sun) {
    const Model *model = scene->batches.all.items[copies.batch].model;
    const Mesh *mesh = &cache->meshes.items[copies.batch];
    bool sent = false;
    for (uint32_t i = 0; copies.count && i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        Material material = part->material;
        if (!material_in_stage(&material, stage)) continue;
        material.fade = copies.fade;
        if (!sent)
            gl_stream(&(Stream){mesh->layout, cache->instances}, copies.items,
                      copies.count * sizeof(Instance));
        sent = true;
        material_use(gpu, &material, &mesh->textures, mesh->features, to_sun);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)part->count, GL_UNSIGNED_INT,
                                (const void *)(part->first * sizeof(uint32_t)),
                                (GLsizei)copies.count);
        gl_count_draw(gpu, (uint64_t)part->count / 3 * copies.count);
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
}
