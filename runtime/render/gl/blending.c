#include "render/gl/blending.h"

#include <stdlib.h>

// The nearest blended copies are drawn one by one. The rest of a crowd go together, if they have
// one model and fades within one of so many steps.
enum { MOST_ALONE = 64, FADE_STEPS = 16 };

static int furthest_first(float a, float b) {
    return (a < b) - (a > b);
}

static int by_distance(const void *left, const void *right) {
    const BlendedCopy *a = left, *b = right;
    int order = furthest_first(a->distance, b->distance);
    return order ? order : (a->batch > b->batch) - (a->batch < b->batch);
}

static int64_t kind_of(const BlendedCopy *copy) {
    return (int64_t)copy->batch * (FADE_STEPS + 1) + (int)ceilf(copy->fade * FADE_STEPS);
}

static int by_kind(const void *left, const void *right) {
    int64_t a = kind_of(left), b = kind_of(right);
    return a == b ? by_distance(left, right) : a < b ? -1 : 1;
}

static int runs_by_distance(const void *left, const void *right) {
    const BlendedRun *a = left, *b = right;
    int order = furthest_first(a->distance, b->distance);
    return order ? order : (a->first > b->first) - (a->first < b->first);
}

static void find_runs(Blending *blending, BlendedCopy *blended, uint32_t count, Vec3 eye) {
    blending->runs.count = 0;
    if (count == 0) return;
    for (BlendedCopy *copy = blended; copy < blended + count; copy++) {
        float distance = vec3_distance(copy->instance.position, eye);
        copy->distance = copy->held ? -1 / (1 + distance) : distance;
    }
    uint32_t crowd = count > MOST_ALONE ? count - MOST_ALONE : 0;
    qsort(blended, count, sizeof *blended, by_distance);
    qsort(blended, crowd, sizeof *blended, by_kind);
    for (uint32_t first = 0, i = 1; i <= count; i++) {
        if (i < crowd && kind_of(&blended[i]) == kind_of(&blended[first])) continue;
        array_push(NULL, &blending->runs, (BlendedRun){first, i - first, blended[i - 1].distance});
        first = i;
    }
    qsort(blending->runs.items, blending->runs.count, sizeof(BlendedRun), runs_by_distance);
}

static void draw_sprites(Blending *blending, Gpu *gpu, const Scene *scene, float beyond) {
    uint32_t first = blending->sprites_drawn, end = first;
    while (end < scene->sprites.count && scene->sprites.items[end].distance >= beyond) end++;
    if (end == first) return;
    blending->sprites_drawn = end;
    bool fresh =
        gl_stream(&blending->sprites, scene->sprites.items + first, (end - first) * sizeof(Sprite));
    for (GLuint i = 0; fresh && i < 3; i++) {
        gl_attribute(i, 4, sizeof(Sprite), i * sizeof(float[4]));
        glVertexAttribDivisor(i, 1);
    }
    gl_use(gpu, PROGRAM_SPRITE, 0);
    glDisable(GL_CULL_FACE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(end - first));
    gl_count_draw(gpu, 2 * (uint64_t)(end - first));
}

// Its depth goes first, so that only its nearest skin shows, and not each limb through the next.
static void draw_faded(MeshCache *meshes, Gpu *gpu, const Scene *scene, Copies copies) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    meshes_draw_copies(meshes, gpu, scene, copies, STAGE_SOLID, NULL);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    meshes_draw_copies(meshes, gpu, scene, copies, STAGE_SOLID, NULL);
}

static void draw_run(Blending *blending, Gpu *gpu, const Scene *scene, MeshCache *meshes,
                     BlendedRun run) {
    const BlendedCopy *blended = scene->blended.items + run.first;
    array_resize(NULL, &blending->copies, run.count);
    for (uint32_t i = 0; i < run.count; i++) blending->copies.items[i] = blended[i].instance;
    Copies copies = {blended->batch, blending->copies.items, run.count, blended->fade};
    gl_use_depths(blended->held);
    if (copies.fade > 0) draw_faded(meshes, gpu, scene, copies);
    meshes_draw_copies(meshes, gpu, scene, copies, STAGE_BLENDED, NULL);
    gl_use_depths(false);
}

void blending_draw(Blending *blending, Gpu *gpu, Scene *scene, MeshCache *meshes, Scenery *scenery,
                   const RenderContext *context) {
    find_runs(blending, scene->blended.items, scene->blended.count, context->viewpoint->eye);
    scenery_find(scenery, STAGE_BLENDED, &context->frusta[PASS_EYE], context->viewpoint->eye);
    blending->sprites_drawn = 0;
    for (uint32_t i = 0; i <= blending->runs.count; i++) {
        bool last = i == blending->runs.count;
        float beyond = last ? 0 : blending->runs.items[i].distance;
        scenery_draw(scenery, gpu, beyond, NULL);
        draw_sprites(blending, gpu, scene, beyond);
        if (!last) draw_run(blending, gpu, scene, meshes, blending->runs.items[i]);
    }
}

void blending_free(Blending *blending) {
    array_free(NULL, &blending->runs);
    array_free(NULL, &blending->copies);
}
