#include "content/model/mesh_nodes.h"

void model_end_mesh(Model *model, uint32_t node) {
    ModelMesh *last = model->meshes.count ? &model->meshes.items[model->meshes.count - 1] : NULL;
    uint32_t first = last ? last->first + last->count : 0, count = model->vertices.count - first;
    if (last && last->node == node) {
        last->count += count;
    } else if (count) {
        array_push(NULL, &model->meshes, (ModelMesh){node, first, count});
    }
}

uint32_t model_vertex_node(const Model *model, uint32_t vertex) {
    uint32_t low = 0, high = model->meshes.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const ModelMesh *mesh = &model->meshes.items[middle];
        if (vertex < mesh->first) {
            high = middle;
        } else if (vertex - mesh->first >= mesh->count) {
            low = middle + 1;
        } else {
            return mesh->node;
        }
    }
    return 0;
}

MeshRuns model_mesh_runs(const Model *model) {
    MeshRuns runs = {0};
    for (uint32_t p = 0; p < model->parts.count; p++) {
        const ModelPart *part = &model->parts.items[p];
        for (uint32_t at = part->first; at < part->first + part->count; at += 3) {
            uint32_t node = model_vertex_node(model, model->indices.items[at]);
            if (!runs.count || at == part->first || runs.items[runs.count - 1].node != node)
                array_push(NULL, &runs, (MeshRun){at, 0, p, node});
            runs.items[runs.count - 1].count += 3;
        }
    }
    return runs;
}
