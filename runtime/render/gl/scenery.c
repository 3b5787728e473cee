#include "render/gl/scenery.h"

#include "base/heap.h"
#include "base/progress.h"
#include "content/model/normal_map.h"

#include <stdlib.h>

enum { CHUNK_TRIANGLES = 96, BLOCK_TRIANGLES = 12 };
// A triangle this long is likely to be the backing of smaller ones, and so to be hidden by them. It
// is also too long to be lit only at its corners.
#define LARGE_TRIANGLE 3.5f

static Bounds bounds_at(const Model *model, uint32_t first) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = first; i < first + 3; i++)
        bounds = bounds_with(bounds, model->vertices.items[model->indices.items[i]].position);
    return bounds;
}

// Halves the space that the triangles' middles take, until few are left in each.
static void split(Scenery *scenery, uint32_t part, uint32_t first, uint32_t count, uint32_t most) {
    uint32_t *triangles = scenery->triangles.items + first, below = 0;
    Bounds all = bounds_empty(), middles = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        Bounds bounds = bounds_at(scenery->model, triangles[i]);
        all = bounds_union(all, bounds);
        middles = bounds_with(middles, bounds_center(bounds));
    }
    Vec3 size = vec3_sub(middles.max, middles.min);
    int axis = size.x >= maxf(size.y, size.z) ? 0 : size.z >= size.y ? 2 : 1;
    float cut = vec3_axis(bounds_center(middles), axis);
    for (uint32_t i = 0; count > most && i < count; i++) {
        uint32_t triangle = triangles[i];
        if (vec3_axis(bounds_center(bounds_at(scenery->model, triangle)), axis) >= cut) continue;
        triangles[i] = triangles[below];
        triangles[below++] = triangle;
    }
    if (below == 0 || below == count) {
        array_push(NULL, &scenery->chunks,
                   (Chunk){.bounds = all, .first = first, .count = count, .part = part});
        scenery->bounds = bounds_union(scenery->bounds, all);
        return;
    }
    split(scenery, part, first, below, most);
    split(scenery, part, first + below, count - below, most);
}

static void make_chunks(Scenery *scenery) {
    for (uint32_t p = 0; p < scenery->model->parts.count; p++) {
        const ModelPart *part = &scenery->model->parts.items[p];
        if (part->material.invisible || part->count == 0) continue;
        // What is blended must be drawn in order, and only chunks are sorted.
        bool fine = material_is_blended(&part->material) && part->count < 30000;
        for (int large = 0; large < 2; large++) {
            uint32_t first = scenery->triangles.count, chunk = scenery->chunks.count;
            for (uint32_t i = part->first; i < part->first + part->count; i += 3) {
                Bounds bounds = bounds_at(scenery->model, i);
                if ((vec3_distance(bounds.min, bounds.max) > LARGE_TRIANGLE) == large)
                    array_push(NULL, &scenery->triangles, i);
            }
            if (scenery->triangles.count > first)
                split(scenery, p, first, scenery->triangles.count - first,
                      fine    ? 1
                      : large ? CHUNK_TRIANGLES / 4
                              : CHUNK_TRIANGLES);
            while (chunk < scenery->chunks.count) scenery->chunks.items[chunk++].large = large;
        }
    }
}

static LevelVertex *list_vertices(const Scenery *scenery) {
    const Model *model = scenery->model;
    size_t count = (size_t)scenery->triangles.count * 3;
    LevelVertex *vertices = heap_alloc(count + 1, sizeof *vertices);
    for (size_t i = 0; i < count; i++) {
        const Vertex *from =
            &model->vertices.items[model->indices.items[scenery->triangles.items[i / 3] + i % 3]];
        vertices[i] = (LevelVertex){.position = from->position,
                                    .normal = from->normal,
                                    .u = from->u,
                                    .v = from->v,
                                    .color = from->color};
    }
    return vertices;
}

static void upload_tangents(Scenery *scenery) {
    const Model *model = scenery->model;
    size_t count = (size_t)scenery->triangles.count * 3;
    VertexExtra *items = heap_alloc(count + 1, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i].tangent =
            model_tangent(model, model->indices.items[scenery->triangles.items[i / 3] + i % 3]);
    scenery->extras = extras_upload(items, count);
    free(items);
}

static void upload_lightmap(Scenery *scenery, const uint8_t *texels) {
    gl_bind(UNIT_IMAGE, scenery->lightmap);
    int height = (int)(scenery->baked.texels / LIGHTMAP_WIDTH);
    scenery->shrunk = !gl_upload(texels, LIGHTMAP_WIDTH, height, GL_RGBA8);
}

// For the vertex array that is bound.
static void upload_light(Scenery *scenery) {
    const Lightmap *baked = &scenery->baked;
    scenery->lightmap = gl_texture(GL_LINEAR, GL_CLAMP_TO_EDGE);
    upload_lightmap(scenery, baked->cells[0]);
    gl_bind(UNIT_LIGHTMAP, scenery->lightmap);
    glGenBuffers(1, &scenery->corner_lights);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->corner_lights);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)baked->triangles * 12, baked->cells + baked->texels,
                 GL_DYNAMIC_DRAW);
    glEnableVertexAttribArray(5);
    glVertexAttribPointer(5, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
}

static void upload(Scenery *scenery, int threads) {
    size_t count = (size_t)scenery->triangles.count * 3;
    LevelVertex *vertices = list_vertices(scenery);
    scenery->baked =
        lightmap_bake(&scenery->irradiance, vertices, scenery->triangles.count, threads);
    gl_stream(&scenery->vertices, NULL, 0);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STATIC_DRAW);
    gl_attribute(0, 3, sizeof *vertices, offsetof(LevelVertex, position));
    gl_attribute(1, 3, sizeof *vertices, offsetof(LevelVertex, normal));
    gl_attribute(2, 2, sizeof *vertices, offsetof(LevelVertex, u));
    gl_attribute(3, 3, sizeof *vertices, offsetof(LevelVertex, color));
    gl_attribute(4, 2, sizeof *vertices, offsetof(LevelVertex, lightmap_u));
    gl_attribute(6, 4, sizeof *vertices, offsetof(LevelVertex, limits));
    upload_light(scenery);
    free(vertices);
}

static void sort_out(void *context) {
    Scenery *scenery = context;
    make_chunks(scenery);
    scenery->irradiance = irradiance_create(scenery->model);
}

bool scenery_follow(Scenery *scenery, const Level *level) {
    const Model *model = &level->geometry.model;
    if (scenery->model == model && scenery->serial == level->serial) return false;
    scenery_free(scenery);
    *scenery = (Scenery){.model = model, .serial = level->serial, .bounds = bounds_empty()};
    progress_run("light", 0, sort_out, scenery);
    scenery->bare = scenery->triangles.count <= BLOCK_TRIANGLES * level->geometry.solids.count;
    upload(scenery, level->threads);
    scenery->relight.ground = (PoolGround){.model = model,
                                           .triangles = scenery->triangles.items,
                                           .solid = scenery->irradiance.solid,
                                           .lightmap = &scenery->baked};
    if (model_has_normal_maps(model)) upload_tangents(scenery);
    return true;
}

static void free_memory(Scenery *scenery) {
    irradiance_free(&scenery->irradiance);
    lightmap_free(&scenery->baked);
    relight_free(&scenery->relight);
    array_free(NULL, &scenery->triangles);
    array_free(NULL, &scenery->chunks);
    array_free(NULL, &scenery->seen);
    array_free(NULL, &scenery->firsts);
    array_free(NULL, &scenery->counts);
}

void scenery_free(Scenery *scenery) {
    gl_stream_free(&scenery->vertices);
    extras_free(&scenery->extras);
    glDeleteTextures(1, &scenery->lightmap);
    glDeleteBuffers(1, &scenery->corner_lights);
    textures_free(&scenery->textures);
    free_memory(scenery);
}

void scenery_bake(const Level *level) {
    Scenery scenery = {.model = &level->geometry.model, .bounds = bounds_empty()};
    sort_out(&scenery);
    LevelVertex *vertices = list_vertices(&scenery);
    scenery.baked =
        lightmap_bake(&scenery.irradiance, vertices, scenery.triangles.count, level->threads);
    free(vertices);
    free_memory(&scenery);
}

// The rows are all texels, or all corners.
static void send_rows(Scenery *scenery, uint32_t row, uint32_t end) {
    const Lightmap *baked = &scenery->baked;
    uint8_t(*cells)[4] = scenery->relight.tally.cells;
    uint32_t first = row * LIGHTMAP_WIDTH;
    if (first < baked->texels) {
        gl_bind(UNIT_IMAGE, scenery->lightmap);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)row, LIGHTMAP_WIDTH, (GLsizei)(end - row),
                        GL_RGBA, GL_UNSIGNED_BYTE, cells + first);
        return;
    }
    uint32_t last = end * LIGHTMAP_WIDTH;
    if (last > lightmap_cell_count(baked)) last = lightmap_cell_count(baked);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->corner_lights);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first - baked->texels) * 4,
                    (GLsizeiptr)(last - first) * 4, cells + first);
}

void scenery_relight(Scenery *scenery, RelightView view) {
    if (!scenery->relit) view.texels = 0;
    scenery->relit = true;
    view.irradiance = &scenery->irradiance;
    relight_follow(&scenery->relight, &view);
    LightTally *tally = &scenery->relight.tally;
    uint32_t image_rows = scenery->baked.texels / LIGHTMAP_WIDTH;
    bool whole = false;
    for (uint32_t row = 0; row < tally->rows; row++) {
        if (!tally->changed[row]) continue;
        uint32_t end = row;
        uint32_t limit = row < image_rows ? image_rows : tally->rows;
        while (end < limit && tally->changed[end]) tally->changed[end++] = false;
        if (scenery->shrunk && row < image_rows) {
            whole = true;
        } else {
            send_rows(scenery, row, end);
        }
    }
    if (whole) upload_lightmap(scenery, tally->cells[0]);
}

static bool is_in_a_pool(const Scenery *scenery, const Chunk *chunk) {
    const PoolArray *pools = &scenery->relight.pools;
    for (uint32_t i = 0; i < pools->count; i++) {
        const Pool *pool = &pools->items[i];
        if (pool->shares.count && bounds_overlap(pool->bounds, chunk->bounds)) return true;
    }
    return false;
}

void scenery_light(Scenery *scenery, const Light *lights, uint32_t count, Quality quality) {
    for (uint32_t i = 0; i < scenery->chunks.count; i++) {
        Chunk *chunk = &scenery->chunks.items[i];
        chunk->features = quality > QUALITY_LOW                          ? FEATURE_LIT_BY_POINTS
                          : chunk->large || is_in_a_pool(scenery, chunk) ? 0
                                                                         : FEATURE_LIT_AT_CORNERS;
        for (uint32_t k = 0; !chunk->features && k < count; k++) {
            if (light_reaches(&lights[k], chunk->bounds)) chunk->features = FEATURE_LIT_BY_POINTS;
        }
    }
}

static int by_distance(const void *left, const void *right) {
    const Chunk *a = left, *b = right;
    if (a->distance != b->distance) return a->distance > b->distance ? 1 : -1;
    return (a->first > b->first) - (a->first < b->first);
}

static int by_part(const void *left, const void *right) {
    const Chunk *a = left, *b = right;
    if (a->part != b->part) return a->part > b->part ? 1 : -1;
    return a->features == b->features ? by_distance(a, b) : a->features < b->features ? 1 : -1;
}

// Solid chunks go nearest first, so that what they hide is never shaded. Blended ones go furthest
// first.
void scenery_find(Scenery *scenery, Stage stage, const Frustum *frustum, Vec3 eye) {
    scenery->seen.count = scenery->drawn = 0;
    for (uint32_t i = 0; i < scenery->chunks.count; i++) {
        Chunk chunk = scenery->chunks.items[i];
        if (!material_in_stage(&scenery->model->parts.items[chunk.part].material, stage) ||
            !frustum_has_box(frustum, chunk.bounds))
            continue;
        chunk.distance = vec3_distance(eye, bounds_center(chunk.bounds));
        chunk.distance =
            stage == STAGE_BLENDED
                ? -chunk.distance
                : chunk.distance + vec3_distance(chunk.bounds.min, chunk.bounds.max) / 2;
        array_push(NULL, &scenery->seen, chunk);
    }
    if (scenery->seen.count > 1)
        qsort(scenery->seen.items, scenery->seen.count, sizeof(Chunk),
              stage == STAGE_BLENDED ? by_distance : by_part);
}

void scenery_draw(Scenery *scenery, Gpu *gpu, float beyond, const Matrix *to_sun) {
    if (scenery->textures.count == 0)
        scenery->textures = textures_upload(scenery->model, gpu->quality);
    uint32_t at = scenery->drawn;
    while (scenery->drawn < scenery->seen.count &&
           fabsf(scenery->seen.items[scenery->drawn].distance) >= beyond)
        scenery->drawn++;
    glBindVertexArray(scenery->vertices.layout);
    while (at < scenery->drawn) {
        const Chunk *first = &scenery->seen.items[at];
        uint32_t triangles = 0;
        scenery->firsts.count = scenery->counts.count = 0;
        for (; at < scenery->drawn; at++) {
            const Chunk *chunk = &scenery->seen.items[at];
            if (chunk->part != first->part || chunk->features != first->features) break;
            array_push(NULL, &scenery->firsts, (GLint)(3 * chunk->first));
            array_push(NULL, &scenery->counts, (GLint)(3 * chunk->count));
            triangles += chunk->count;
        }
        material_use(gpu, &scenery->model->parts.items[first->part].material, &scenery->textures,
                     FEATURE_LEVEL | (scenery->bare ? FEATURE_RULED : 0) | first->features, to_sun);
        glMultiDrawArrays(GL_TRIANGLES, scenery->firsts.items, scenery->counts.items,
                          (GLsizei)scenery->firsts.count);
        gl_count_draw(gpu, triangles);
    }
}
