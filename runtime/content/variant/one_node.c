#include "content/variant/one_node.h"

#include "base/heap.h"
#include "content/import/import.h"
#include "content/model/normal_map.h"
#include "content/model/skeleton.h"
#include "content/model/skin.h"
#include "content/variant/variant.h"
#include "math/rotations.h"

#include <stdlib.h>

#define NOT_KEPT UINT32_MAX

bool node_belongs_to(const Model *model, uint32_t node, uint32_t owner) {
    if (node < owner || (node > owner && node >= model->nodes.items[owner].end)) return false;
    while (node > owner && !extra_find(&model->nodes.items[node].extras, "spawn"))
        node = model->nodes.items[node].parent;
    return node == owner;
}

// Fills `numbers` with where each of the scene's vertices went.
static void copy_vertices(Model *kept, const Model *scene, uint32_t owner, uint32_t *numbers) {
    Affine *joints = model_rest_joints(scene);
    Quat back = quat_from_yaw(-scene->nodes.items[owner].yaw);
    Affine turn = affine_from((Transform){{0}, back, {1, 1, 1}});
    for (uint32_t i = 0; i < scene->vertices.count; i++) numbers[i] = NOT_KEPT;
    for (uint32_t m = 0; m < scene->meshes.count; m++) {
        ModelMesh mesh = scene->meshes.items[m];
        if (!node_belongs_to(scene, mesh.node, owner)) continue;
        for (uint32_t i = mesh.first; i < mesh.first + mesh.count; i++) {
            Vertex vertex = vertex_skinned(&scene->vertices.items[i], joints);
            vertex.position = quat_rotate(back, vertex.position);
            vertex.normal = quat_rotate(back, vertex.normal);
            numbers[i] = kept->vertices.count;
            array_push(NULL, &kept->vertices, vertex);
            if (i < scene->tangents.count)
                model_set_tangent(kept, numbers[i], tangent_moved(model_tangent(scene, i), &turn));
        }
    }
    free(joints);
}

static void copy_triangles(Model *kept, const Model *scene, const uint32_t *numbers) {
    for (uint32_t p = 0; p < scene->parts.count; p++) {
        const ModelPart *part = &scene->parts.items[p];
        uint32_t first = kept->indices.count;
        for (uint32_t i = part->first; i < part->first + part->count; i++) {
            uint32_t number = numbers[scene->indices.items[i]];
            if (number != NOT_KEPT) array_push(NULL, &kept->indices, number);
        }
        model_end_part(kept, first, part->material);
    }
}

static void stand_on_origin(Model *kept) {
    Bounds bounds = model_bounds(kept);
    Vec3 feet = bounds_center(bounds);
    feet.y = bounds.min.y;
    for (uint32_t i = 0; i < kept->vertices.count; i++)
        kept->vertices.items[i].position = vec3_sub(kept->vertices.items[i].position, feet);
}

void keep_one_node(Model *model, const char *name) {
    Model kept = {.images = model->images, .variant = model->variant};
    uint32_t owner = node_named(model, name);
    if (owner == NO_NODE) {
        variant_complain(model, "it has no node \"%s\"", name);
    } else {
        uint32_t *numbers = heap_alloc(model->vertices.count, sizeof *numbers);
        copy_vertices(&kept, model, owner, numbers);
        copy_triangles(&kept, model, numbers);
        stand_on_origin(&kept);
        free(numbers);
    }
    ModelNode root = {.name = variant_keep(model, heap_string(name)), .end = 1};
    root.rest = (Transform){{0}, {.w = 1}, {1, 1, 1}};
    array_push(NULL, &kept.nodes, root);
    variant_keep(model, kept.vertices.items);
    variant_keep(model, kept.tangents.items);
    variant_keep(model, kept.indices.items);
    variant_keep(model, kept.parts.items);
    variant_keep(model, kept.nodes.items);
    *model = kept;
}
