#include "content/gltf/skin.h"

// A part that rests scaled to nothing could not be brought back, so it stays in its own space.
static void set_space(const Gltf *gltf, Skin *skin, Affine to_model) {
    skin->to_model = to_model;
    if (gltf->rigged && !affine_invert(&to_model, &skin->from_model))
        skin->to_model = skin->from_model = AFFINE_IDENTITY;
}

void skin_make_rigid(const Gltf *gltf, uint32_t node, Skin *skin) {
    skin->bones.count = 0;
    array_push(NULL, &skin->bones, (Bone){node, AFFINE_IDENTITY, GLTF_NONE});
    set_space(gltf, skin, gltf->placed.items[node].world);
}

static bool read_bone(const Gltf *gltf, const json_t *index, const Accessor *matrices, Skin *skin) {
    if (!gltf_item(gltf, "nodes", index)) return false;
    Bone bone = {gltf->node_of[gltf_whole(index, 0)], AFFINE_IDENTITY, GLTF_NONE};
    if (matrices->data) {
        float numbers[16];
        for (int i = 0; i < 16; i++) numbers[i] = accessor_number(matrices, skin->bones.count, i);
        bone.inverse_bind = affine_from_columns(numbers);
    }
    array_push(NULL, &skin->bones, bone);
    return affine_within(&bone.inverse_bind, IMPORT_LARGEST) ||
           import_fail(gltf->import, 0, "it is damaged: a bind matrix is not a number");
}

bool skin_read(Gltf *gltf, const json_t *source, Skin *skin) {
    const json_t *joints = json_object_get(source, "joints");
    const json_t *index = json_object_get(source, "inverseBindMatrices");
    Accessor matrices = {0};
    bool ok = !index || gltf_accessor(gltf, index, 16, &matrices);
    if (ok && index && matrices.count < json_array_size(joints))
        ok = import_fail(gltf->import, 0, "it is damaged: a skin has too few bind matrices");
    for (size_t i = 0; ok && i < json_array_size(joints); i++)
        ok = read_bone(gltf, json_array_get(joints, i), &matrices, skin);
    accessor_free(&matrices);
    if (!ok) return false;
    const Bone *first = skin->bones.items;
    if (!first || first->node == GLTF_NONE)
        return import_fail(gltf->import, 0, "it is damaged: a skin's joints are not in its scene");
    // glTF ignores where a skinned mesh's own node is. This is where the skin has the mesh at rest,
    // if it rests as it was bound.
    set_space(gltf, skin,
              affine_after(&gltf->placed.items[first->node].world, &first->inverse_bind));
    return true;
}

static bool add_joint(const Gltf *gltf, const Skin *skin, Bone *bone) {
    Model *model = gltf->import->model;
    if (model->joints.count == UINT16_MAX)
        return import_fail(gltf->import, 0, "it has more than %d moving parts", UINT16_MAX);
    bone->joint = model->joints.count;
    array_push(NULL, &model->joints,
               (Joint){bone->node, affine_after(&bone->inverse_bind, &skin->from_model)});
    return true;
}

bool skin_bind(const Gltf *gltf, Skin *skin, const Influence *influences, int count,
               Vertex *vertex) {
    Influence kept[4] = {0};
    for (const Influence *next = influences; next < influences + count; next++) {
        if (!(next->weight > 0 && next->weight < IMPORT_LARGEST)) continue;
        if (!(next->bone >= 0 && next->bone < (float)skin->bones.count))
            return import_fail(gltf->import, 0,
                               "it is damaged: a vertex has a joint that its skin lacks");
        if (skin->bones.items[(uint32_t)next->bone].node == GLTF_NONE) continue;
        int lightest = 0;
        for (int i = 1; i < 4; i++)
            lightest = kept[i].weight < kept[lightest].weight ? i : lightest;
        if (next->weight > kept[lightest].weight) kept[lightest] = *next;
    }
    if (kept[0].weight == 0) kept[0].weight = 1;
    float total = kept[0].weight + kept[1].weight + kept[2].weight + kept[3].weight;
    for (int i = 0; i < 4 && kept[i].weight > 0; i++) {
        Bone *bone = &skin->bones.items[(uint32_t)kept[i].bone];
        if (bone->joint == GLTF_NONE && !add_joint(gltf, skin, bone)) return false;
        vertex->joints[i] = (uint16_t)bone->joint;
        vertex->weights[i] = kept[i].weight / total;
    }
    return true;
}
