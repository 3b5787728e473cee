#include "content/rig/skeleton.h"

#include "math/rotations.h"

#include <string.h>
#include <strings.h>

bool node_is_called(const Model *model, uint32_t node, const char *word) {
    size_t length = strlen(word);
    for (const char *at = model->nodes.items[node].name; *at; at++) {
        if ((*at | 0x20) == *word && strncasecmp(at, word, length) == 0) return true;
    }
    return false;
}

bool node_carries_vertices(const Model *model, uint32_t node) {
    for (uint32_t i = 0; i < model->joints.count; i++) {
        if (node_is_within(model, model->joints.items[i].node, node)) return true;
    }
    return false;
}

Affine node_at_rest(const Model *model, uint32_t node) {
    Affine rest = affine_from(model->nodes.items[node].rest);
    while (node) {
        node = model->nodes.items[node].parent;
        Affine outer = affine_from(model->nodes.items[node].rest);
        rest = affine_after(&outer, &rest);
    }
    return rest;
}

Stature skeleton_stature(const Model *model) {
    Stature stature = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        stature.low = minf(stature.low, model->nodes.items[i].position.y);
        stature.high = maxf(stature.high, model->nodes.items[i].position.y);
    }
    return stature;
}

void pose_carry(const Model *model, Affine *pose, uint32_t node, const Affine *move) {
    for (uint32_t i = node; i < model->nodes.items[node].end; i++)
        pose[i] = affine_after(move, &pose[i]);
}

void pose_turn(const Model *model, Affine *pose, uint32_t node, Quat rotation) {
    Affine move = affine_turning(rotation, pose[node].origin);
    pose_carry(model, pose, node, &move);
}
