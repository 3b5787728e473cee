#include "content/rig/bone_shapes.h"

#include "base/heap.h"
#include "content/model/mesh_nodes.h"
#include "content/model/skeleton.h"
#include "content/model/skin.h"
#include "math/rotations.h"
#include "math/transforms.h"

#include <stdlib.h>

enum { SAMPLES_A_SECOND = 10, MOST_CLIP_SAMPLES = 600 };
// No box is thinner than this share of its longest side.
#define THINNEST 0.02f
// Allows for poses between the samples, and for those that no clip has.
#define SPARE_REACH 1.2f

const Vec3 SLAB_NORMALS[SHAPE_SLABS] = {
    {1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0},  {1, -1, 0}, {1, 0, 1},   {1, 0, -1},
    {0, 1, 1}, {0, 1, -1}, {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1},
};

// A point that a shape must hold, in its node's space.
typedef struct {
    uint32_t node, mesh;
    Vec3 point;
} Sample;

typedef ARRAY(Sample) SampleArray;

static float weight_of(const Vertex *vertex, uint16_t joint) {
    float weight = 0;
    for (int i = 0; i < 4; i++) weight += vertex->joints[i] == joint ? vertex->weights[i] : 0;
    return weight;
}

static void add_sample(SampleArray *samples, const Model *model, uint32_t mesh, uint16_t joint,
                       Vec3 point) {
    Sample sample = {0, mesh, point};
    if (model->joints.count) {
        sample.node = model->joints.items[joint].node;
        sample.point = affine_point(&model->joints.items[joint].to_node, point);
    }
    array_push(NULL, samples, sample);
}

// An edge from one bone to another is shared where their weights are equal. Without this, a limb
// that has vertices only at its joints would get a flat shape.
static void share_edge(SampleArray *samples, const Model *model, uint32_t mesh, const Vertex *a,
                       const Vertex *b) {
    uint16_t first = vertex_main_joint(a), second = vertex_main_joint(b);
    if (first == second) return;
    float lead = weight_of(a, first) - weight_of(a, second);
    float lag = weight_of(b, second) - weight_of(b, first);
    Vec3 point = vec3_lerp(a->position, b->position, lead + lag > 0 ? lead / (lead + lag) : 0.5f);
    add_sample(samples, model, mesh, first, point);
    add_sample(samples, model, mesh, second, point);
}

static int by_shape(const void *left, const void *right) {
    const Sample *a = left, *b = right;
    if (a->node != b->node) return a->node < b->node ? -1 : 1;
    return (a->mesh > b->mesh) - (a->mesh < b->mesh);
}

static SampleArray gather_samples(const Model *model) {
    SampleArray samples = {0};
    bool *taken = heap_alloc(model->vertices.count + 1, sizeof *taken);
    for (uint32_t at = 0; at < model->indices.count; at++) {
        uint32_t index = model->indices.items[at], mesh = model_vertex_node(model, index);
        uint32_t next = model->indices.items[at % 3 == 2 ? at - 2 : at + 1];
        const Vertex *vertex = &model->vertices.items[index];
        if (!taken[index])
            add_sample(&samples, model, mesh, vertex_main_joint(vertex), vertex->position);
        taken[index] = true;
        share_edge(&samples, model, mesh, vertex, &model->vertices.items[next]);
    }
    free(taken);
    if (samples.count) qsort(samples.items, samples.count, sizeof(Sample), by_shape);
    return samples;
}

static BoneShape box_round(const Sample *samples, uint32_t count, Quat rotation) {
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = bounds_with(bounds, quat_rotate(quat_inverse(rotation), samples[i].point));
    Vec3 half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5f);
    float least = THINNEST * maxf(half.x, maxf(half.y, half.z));
    return (BoneShape){.node = samples->node,
                       .mesh = samples->mesh,
                       .center = quat_rotate(rotation, bounds_center(bounds)),
                       .half = vec3_max(half, vec3_of(least, least, least)),
                       .rotation = rotation};
}

static float volume_of(const BoneShape *shape) {
    return shape->half.x * shape->half.y * shape->half.z;
}

static BoneShape smallest_box(const Sample *samples, uint32_t count) {
    BoneShape square = box_round(samples, count, QUAT_IDENTITY);
    Vec3 bone = vec3_normalized(square.center);
    if (bone.y < 0) bone = vec3_scale(bone, -1);
    Quat y_to_bone = {bone.z, 0, -bone.x, 1 + bone.y};
    quat_normalize(&y_to_bone);
    BoneShape along = box_round(samples, count, y_to_bone);
    return volume_of(&along) < volume_of(&square) ? along : square;
}

static void cut_corners(BoneShape *shape, const Sample *samples, uint32_t count) {
    Vec3 shrink = {1 / shape->half.x, 1 / shape->half.y, 1 / shape->half.z};
    for (int k = 0; k < SHAPE_SLABS; k++) {
        shape->low[k] = k < 3 ? -1 : INFINITY;
        shape->high[k] = -shape->low[k];
    }
    for (uint32_t i = 0; i < count; i++) {
        Vec3 offset = vec3_sub(samples[i].point, shape->center);
        Vec3 point = vec3_times(quat_rotate(quat_inverse(shape->rotation), offset), shrink);
        for (int k = 3; k < SHAPE_SLABS; k++) {
            float along = vec3_dot(point, SLAB_NORMALS[k]);
            shape->low[k] = minf(shape->low[k], along - THINNEST);
            shape->high[k] = maxf(shape->high[k], along + THINNEST);
        }
    }
}

Affine bone_shape_box(const BoneShape *shape, const Affine *pose) {
    Affine box = affine_from((Transform){shape->center, shape->rotation, shape->half});
    return pose ? affine_after(&pose[shape->node], &box) : box;
}

// Room to pose a model in, and where each shape was in the last pose.
typedef struct {
    Transform *nodes;
    Affine *pose;
    Vec3 *centers;
} Sampling;

static Vec3 vec3_abs(Vec3 v) {
    return vec3_of(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

// Between two samples a shape swings out in an arc, so each gets room for that.
static Bounds bounds_of_clip(BoneShapes *shapes, const Model *model, const Clip *clip,
                             Sampling *sampling) {
    Bounds bounds = bounds_empty();
    int steps = (int)minf(ceilf(clip->seconds * SAMPLES_A_SECOND), MOST_CLIP_SAMPLES);
    for (int step = 0; step <= steps; step++) {
        float seconds = step ? clip->seconds * (float)step / (float)steps : 0;
        skeleton_sample(model, clip, seconds, sampling->nodes, sampling->pose);
        for (uint32_t i = 0; i < shapes->all.count; i++) {
            Affine box =
                bone_shape_box(&shapes->all.items[i], model->joints.count ? sampling->pose : NULL);
            Vec3 half = vec3_add(vec3_abs(box.x), vec3_add(vec3_abs(box.y), vec3_abs(box.z)));
            float arc = step ? vec3_distance(box.origin, sampling->centers[i]) / 2 : 0;
            sampling->centers[i] = box.origin;
            bounds = bounds_union(bounds, bounds_grown(bounds_around(box.origin, half), arc));
            shapes->radius =
                maxf(shapes->radius, vec3_distance(box.origin, shapes->center) + vec3_length(half));
        }
    }
    return bounds;
}

static void measure_clips(BoneShapes *shapes, const Model *model) {
    Sampling sampling = {heap_alloc(model->nodes.count + 1, sizeof(Transform)),
                         heap_alloc(model->nodes.count + 1, sizeof(Affine)),
                         heap_alloc(shapes->all.count, sizeof(Vec3))};
    shapes->center = bounds_center(model_bounds(model));
    shapes->rest = bounds_of_clip(shapes, model, &(Clip){0}, &sampling);
    for (uint32_t i = 0; i < model->clips.count; i++)
        array_push(NULL, &shapes->clips,
                   bounds_of_clip(shapes, model, &model->clips.items[i], &sampling));
    shapes->radius *= SPARE_REACH;
    free(sampling.nodes);
    free(sampling.pose);
    free(sampling.centers);
}

static BoneShapes bone_shapes_fit(const Model *model) {
    BoneShapes shapes = {0};
    SampleArray samples = gather_samples(model);
    for (uint32_t first = 0, end = 0; first < samples.count; first = end) {
        const Sample *group = &samples.items[first];
        while (end < samples.count && by_shape(group, &samples.items[end]) == 0) end++;
        BoneShape shape = smallest_box(group, end - first);
        if (!(volume_of(&shape) > 0)) continue;
        cut_corners(&shape, group, end - first);
        array_push(NULL, &shapes.all, shape);
    }
    array_free(NULL, &samples);
    if (shapes.all.count) measure_clips(&shapes, model);
    return shapes;
}

static void bone_shapes_free(BoneShapes *shapes) {
    array_free(NULL, &shapes->all);
    array_free(NULL, &shapes->clips);
}

struct FittedModel {
    const Model *model;
    uint32_t revision;
    BoneShapes shapes;
};

const BoneShapes *bone_shapes_of(BoneShapeCache *cache, const Model *model) {
    uint32_t at = 0;
    while (at < cache->count && cache->items[at].model != model) at++;
    if (at == cache->count)
        array_push(NULL, cache,
                   (struct FittedModel){model, model->revision, bone_shapes_fit(model)});
    struct FittedModel *fitted = &cache->items[at];
    if (fitted->revision != model->revision) {
        bone_shapes_free(&fitted->shapes);
        *fitted = (struct FittedModel){model, model->revision, bone_shapes_fit(model)};
    }
    return &fitted->shapes;
}

void bone_shape_cache_free(BoneShapeCache *cache) {
    for (uint32_t i = 0; i < cache->count; i++) bone_shapes_free(&cache->items[i].shapes);
    array_free(NULL, cache);
}
