#include "render/scene/batches.h"

#include "base/hash.h"
#include "base/heap.h"
#include "content/model/mesh_nodes.h"
#include "content/model/skin.h"
#include "render/scene/detail_morphs.h"
#include "render/scene/morph_weights.h"
#include "render/scene/simplify.h"
#include "sim/animation/animation.h"

#include <stdlib.h>

enum { POSES_TRIED = 8, VERTICES_TRIED = 64, CLIPS_TRIED = 64 };
// Each level of detail has half the triangles of the one before, within these.
enum { MOST_LOD_TRIANGLES = 800, LEAST_LOD_TRIANGLES = 48 };

void joints_add(JointArray *joints, const Model *model, const Affine *pose) {
    for (uint32_t i = 0; i < model->joints.count; i++) {
        const Joint *joint = &model->joints.items[i];
        array_push(NULL, joints, affine_after(&pose[joint->node], &joint->to_node));
    }
}

static float furthest_vertex(const Model *model, const Affine *joints, uint32_t step) {
    float furthest = 0;
    for (uint32_t i = 0; i < model->vertices.count; i += step)
        furthest =
            maxf(furthest, vec3_length(vertex_skinned(&model->vertices.items[i], joints).position));
    return furthest;
}

// A clip may carry a model well away from where it rests, so some vertices are tried in some poses.
static float reach_of_clips(Poser *poser, const Model *model) {
    float reach = 0;
    JointArray joints = {0};
    for (uint32_t i = 0; i < model->clips.count && i < CLIPS_TRIED; i++) {
        for (int k = 0; k <= POSES_TRIED; k++) {
            const Clip *clip = &model->clips.items[i];
            Playing playing = {.clip = clip, .seconds = clip->seconds * (float)k / POSES_TRIED};
            Animator animator = {.layers[0] = {.now = playing, .end = model->nodes.count}};
            joints.count = 0;
            joints_add(
                &joints, model,
                animation_pose(poser, &(Actor){.animator = &animator, .traits.model = model}, 0));
            reach = maxf(reach, furthest_vertex(model, joints.items,
                                                1 + model->vertices.count / VERTICES_TRIED));
        }
    }
    array_free(NULL, &joints);
    return reach;
}

static Model simplified(const Batch *batch, int detail) {
    uint32_t half = batch->model->indices.count / 3 / 2;
    uint32_t triangles = (half < MOST_LOD_TRIANGLES ? half : MOST_LOD_TRIANGLES) >> (detail - 1);
    if (triangles < LEAST_LOD_TRIANGLES) triangles = LEAST_LOD_TRIANGLES;
    return model_simplified(batch->model, batch->rest, batch->size, triangles);
}

static void append_mesh(Model *whole, const Model *piece, uint32_t node) {
    uint32_t first = whole->indices.count, base = whole->vertices.count;
    for (uint32_t i = 0; i < piece->vertices.count; i++)
        array_push(NULL, &whole->vertices, piece->vertices.items[i]);
    for (uint32_t i = 0; i < piece->indices.count; i++)
        array_push(NULL, &whole->indices, base + piece->indices.items[i]);
    if (piece->parts.count) model_end_part(whole, first, piece->parts.items[0].material);
    model_end_mesh(whole, node);
}

static Model simplified_by_mesh(Batch batch, int detail) {
    const Model *model = batch.model;
    Model whole = {0}, one = *model;
    MeshRuns runs = model_mesh_runs(model);
    batch.model = &one;
    for (uint32_t i = 0; i < runs.count; i++) {
        const MeshRun *run = &runs.items[i];
        ModelPart part = {run->first, run->count, model->parts.items[run->part].material};
        one.parts.items = &part;
        one.parts.count = 1;
        Model piece = simplified(&batch, detail);
        append_mesh(&whole, &piece, run->node);
        model_free(&piece);
    }
    array_free(NULL, &runs);
    return whole;
}

static Model stand_in_for(const Batch *batch, int detail, bool by_mesh) {
    Model made = by_mesh ? simplified_by_mesh(*batch, detail) : simplified(batch, detail);
    if (batch->morphs) model_take_deltas(&made, batch->model);
    made.revision = batch->revision;
    return made;
}

static void measure(Batches *batches, Batch *batch) {
    const Model *model = batch->model;
    free(batch->rest);
    batch->revision = model->revision;
    batch->rest = model_rest_joints(model);
    batch->radius = furthest_vertex(model, batch->rest, 1);
    if (model->joints.count)
        batch->radius = 1.3f * maxf(batch->radius, reach_of_clips(&batches->poser, model));
    batch->morphs = model_morphs(model);
    if (batch->morphs) batch->radius += model_morph_reach(model);
    batch->blends = false;
    for (uint32_t i = 0; i < model->parts.count; i++)
        batch->blends |= material_is_blended(&model->parts.items[i].material);
    Bounds bounds = model_bounds(model);
    Vec3 size = vec3_sub(bounds.max, bounds.min);
    batch->size = maxf(maxf(size.x, size.y), maxf(size.z, 1e-6f));
    for (int by_mesh = 0; by_mesh < 2; by_mesh++) {
        for (int detail = 1; detail < DETAILS; detail++) {
            if (!batch->lods[by_mesh][detail]) continue;
            Model *own = batches->all.items[batch->lods[by_mesh][detail]].own;
            model_free(own);
            *own = stand_in_for(batch, detail, by_mesh);
        }
    }
}

static uint32_t add(Batches *batches, const Model *model, Model *own) {
    array_push(NULL, &batches->all, (Batch){.model = model, .own = own});
    return batches->all.count - 1;
}

static uint32_t search(Batches *batches, const Model *model) {
    for (uint32_t i = 0; i < batches->all.count; i++) {
        if (batches->all.items[i].model == model) return i;
    }
    uint32_t number = add(batches, model, NULL);
    measure(batches, &batches->all.items[number]);
    return number;
}

uint32_t batches_find(Batches *batches, const Model *model) {
    uint64_t slot = ((uintptr_t)model * HASH_START >> 32) % RECENT_MODELS;
    if (batches->recent[slot].model != model) {
        batches->recent[slot].number = search(batches, model);
        batches->recent[slot].model = model;
    }
    return batches->recent[slot].number;
}

uint32_t batches_at_detail(Batches *batches, uint32_t number, int detail, bool by_mesh) {
    const Batch *batch = &batches->all.items[number];
    if (detail == 0 || batch->model->indices.count <= 3 * LEAST_LOD_TRIANGLES) return number;
    if (batch->lods[by_mesh][detail]) return batch->lods[by_mesh][detail];
    Model made = stand_in_for(batch, detail, by_mesh);
    Model *own = heap_copy(&made, sizeof made);
    uint32_t lod = add(batches, own, own);
    return batches->all.items[number].lods[by_mesh][detail] = lod;
}

void batches_begin(Batches *batches) {
    for (uint32_t i = 0; i < batches->all.count; i++) {
        Batch *batch = &batches->all.items[i];
        for (int pass = 0; pass < PASS_COUNT; pass++) batch->copies[pass].count = 0;
        if (batch->own || batch->revision == batch->model->revision) continue;
        measure(batches, batch);
        batches->reloads++;
    }
}

void batches_free(Batches *batches) {
    for (uint32_t i = 0; i < batches->all.count; i++) {
        Batch *batch = &batches->all.items[i];
        if (batch->own) model_free(batch->own);
        free(batch->own);
        free(batch->rest);
        for (int pass = 0; pass < PASS_COUNT; pass++) array_free(NULL, &batch->copies[pass]);
    }
    array_free(NULL, &batches->all);
    poser_free(&batches->poser);
}
