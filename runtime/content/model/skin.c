#include "content/model/skin.h"

#include "base/heap.h"
#include "content/model/skeleton.h"

#include <stdlib.h>

Affine *model_rest_joints(const Model *model) {
    if (!model->joints.count) return NULL;
    Affine *pose = skeleton_placed_at_rest(model);
    Affine *joints = heap_alloc(model->joints.count, sizeof *joints);
    for (uint32_t i = 0; i < model->joints.count; i++) {
        const Joint *joint = &model->joints.items[i];
        joints[i] = affine_after(&pose[joint->node], &joint->to_node);
    }
    free(pose);
    return joints;
}

Vertex vertex_skinned(const Vertex *vertex, const Affine *joints) {
    if (!joints) return *vertex;
    Vertex moved = {.u = vertex->u, .v = vertex->v, .color = vertex->color};
    for (int i = 0; i < 4; i++) {
        const Affine *joint = &joints[vertex->joints[i]];
        float weight = vertex->weights[i];
        moved.position =
            vec3_add_scaled(moved.position, affine_point(joint, vertex->position), weight);
        moved.normal =
            vec3_add_scaled(moved.normal, affine_direction(joint, vertex->normal), weight);
    }
    moved.normal = vec3_normalized(moved.normal);
    return moved;
}

Bounds model_bounds(const Model *model) {
    Affine *joints = model_rest_joints(model);
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < model->vertices.count; i++)
        bounds = bounds_with(bounds, vertex_skinned(&model->vertices.items[i], joints).position);
    free(joints);
    return bounds;
}
