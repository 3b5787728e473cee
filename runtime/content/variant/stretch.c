#include "content/variant/stretch.h"

#include "content/model/skin.h"
#include "content/variant/variant.h"
#include "math/rotations.h"

// A flat model cannot be given a thickness.
#define THINNEST 1e-4f
// How much longer than wide a model must be to have a long side.
#define OBLONG 1.05f

typedef struct {
    Vec3 origin, factors;
} Stretch;

static Vec3 times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static Vec3 stretched(Stretch stretch, Vec3 point) {
    return times(vec3_sub(point, stretch.origin), stretch.factors);
}

static float factor(float wanted, float own) {
    return own > THINNEST ? wanted / own : 1;
}

static void stretch_vertices(Model *model, Stretch stretch) {
    Vec3 factors = stretch.factors, inverse = {1 / factors.x, 1 / factors.y, 1 / factors.z};
    variant_own(model, &model->vertices, 0);
    variant_own(model, &model->deltas, 0);
    variant_own(model, &model->tangents, 0);
    for (uint32_t i = 0; i < model->vertices.count; i++) {
        Vertex *vertex = &model->vertices.items[i];
        vertex->position = stretched(stretch, vertex->position);
        vertex->normal = vec3_normalized(times(vertex->normal, inverse));
    }
    for (uint32_t i = 0; i < model->deltas.count; i++)
        model->deltas.items[i].position = times(model->deltas.items[i].position, factors);
    for (uint32_t i = 0; i < model->tangents.count; i++) {
        Tangent *tangent = &model->tangents.items[i];
        tangent->direction = vec3_normalized(times(tangent->direction, factors));
    }
}

// Everything hangs from the first node. This is exact if that is turned only by right angles.
static void stretch_nodes(Model *model, Stretch stretch) {
    variant_own(model, &model->nodes, 0);
    for (uint32_t i = 0; i < model->nodes.count; i++)
        model->nodes.items[i].position = stretched(stretch, model->nodes.items[i].position);
    if (!model->nodes.count) return;
    Transform *root = &model->nodes.items[0].rest;
    root->translation = stretched(stretch, root->translation);
    root->scale.x *=
        vec3_length(times(quat_rotate(root->rotation, vec3_of(1, 0, 0)), stretch.factors));
    root->scale.y *=
        vec3_length(times(quat_rotate(root->rotation, vec3_of(0, 1, 0)), stretch.factors));
    root->scale.z *=
        vec3_length(times(quat_rotate(root->rotation, vec3_of(0, 0, 1)), stretch.factors));
}

static void stretch_lights(Model *model, Stretch stretch) {
    variant_own(model, &model->lights, 0);
    for (uint32_t i = 0; i < model->lights.count; i++)
        model->lights.items[i].position = stretched(stretch, model->lights.items[i].position);
}

static bool moves_root(const Model *model) {
    for (uint32_t i = 0; model->joints.count && i < model->clips.count; i++) {
        const Clip *clip = &model->clips.items[i];
        for (uint32_t k = 0; k < clip->channels.count; k++) {
            if (clip->channels.items[k].node == 0) return true;
        }
    }
    return false;
}

float stretch_model(Model *model, Vec3 size, float yaw) {
    if (!model->vertices.count) return yaw;
    if (moves_root(model)) {
        variant_complain(model, "its clips move its root node; put an empty above that");
        return yaw;
    }
    Bounds bounds = model_bounds(model);
    Vec3 own = vec3_sub(bounds.max, bounds.min), middle = vec3_lerp(bounds.min, bounds.max, 0.5f);
    bool crosswise =
        size.z > size.x ? own.x > OBLONG * own.z : size.x > size.z && own.z > OBLONG * own.x;
    if (yaw == 0 && crosswise) yaw = 270;
    float from_across = fabsf(fmodf(yaw, 180) - 90);
    if (from_across < 45) size = vec3_of(size.z, size.y, size.x);
    Stretch stretch = {{middle.x, bounds.min.y, middle.z},
                       {factor(size.x, own.x), factor(size.y, own.y), factor(size.z, own.z)}};
    stretch_nodes(model, stretch);
    stretch_lights(model, stretch);
    if (!model->joints.count) stretch_vertices(model, stretch);
    return yaw;
}
