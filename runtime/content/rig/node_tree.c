#include "content/rig/node_tree.h"

#include "base/heap.h"

#include <stdlib.h>

uint32_t nodes_common_ancestor(const Model *model, uint32_t a, uint32_t b) {
    while (a && !node_is_within(model, b, a)) a = model->nodes.items[a].parent;
    return a;
}

bool node_carries_part(const Model *model, uint32_t node) {
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        if (node_is_within(model, humanoid_node(&model->humanoid, bone), node)) return true;
    }
    return false;
}

const char *node_bare_name(const ModelNode *node) {
    const char *bare = node->name;
    for (const char *at = node->name; *at; at++) {
        if (*at == ':' || *at == '|') bare = at + 1;
    }
    return bare;
}

void skeleton_rest(const Model *model, Transform *locals) {
    for (uint32_t i = 0; i < model->nodes.count; i++) locals[i] = model->nodes.items[i].rest;
}

void skeleton_place(const Model *model, const Transform *locals, Affine *placed) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        Affine local = affine_from(locals[i]);
        placed[i] = i ? affine_after(&placed[model->nodes.items[i].parent], &local) : local;
    }
}

Affine *skeleton_placed_at_rest(const Model *model) {
    Transform *locals = heap_alloc(model->nodes.count, sizeof *locals);
    Affine *placed = heap_alloc(model->nodes.count, sizeof *placed);
    skeleton_rest(model, locals);
    skeleton_place(model, locals, placed);
    free(locals);
    return placed;
}
