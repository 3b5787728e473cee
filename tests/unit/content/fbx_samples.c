#include "tests/unit/content/fbx_samples.h"

#include "base/heap.h"
#include "content/model/skin.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It counts 141,120,000 ticks to the second.
Bytes sample_fbx(const char *settings, const char *objects, const char *connections) {
    char *text;
    int size = asprintf(&text,
                        "; FBX 7.7.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7700\n"
                        "OtherFlags: {\nTCDefinition: 0\n}\n}\n"
                        "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
                        "Objects: {\n%s}\nConnections: {\n%s}\n",
                        settings, objects, connections);
    assert_true(size > 0);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    return (Bytes){text, (size_t)size};
}

Model read_fbx(const char *settings, const char *objects, const char *connections) {
    return sample_read("a.fbx", sample_fbx(settings, objects, connections));
}

static Affine pose_of(const Model *model, const Clip *clip, float seconds, uint32_t node) {
    Transform *locals = heap_alloc(model->nodes.count, sizeof *locals);
    for (uint32_t i = 0; i < model->nodes.count; i++) locals[i] = model->nodes.items[i].rest;
    if (clip) clip_sample(clip, seconds, 0, model->nodes.count, locals);
    Affine pose = affine_from(locals[node]);
    while (node) {
        node = model->nodes.items[node].parent;
        Affine parent = affine_from(locals[node]);
        pose = affine_after(&parent, &pose);
    }
    free(locals);
    return pose;
}

Affine node_pose(const Model *model, const Clip *clip, float seconds, const char *name) {
    const ModelNode *node = model_find_node(model, name);
    assert_non_null(node);
    return pose_of(model, clip, seconds, (uint32_t)(node - model->nodes.items));
}

Vec3 corner_pose(const Model *model, const Clip *clip, float seconds, uint32_t corner) {
    Affine *joints = heap_alloc(model->joints.count, sizeof *joints);
    for (uint32_t i = 0; i < model->joints.count; i++) {
        Affine pose = pose_of(model, clip, seconds, model->joints.items[i].node);
        joints[i] = affine_after(&pose, &model->joints.items[i].to_node);
    }
    Vec3 position = vertex_skinned(corner_at(model, corner), joints).position;
    free(joints);
    return position;
}
