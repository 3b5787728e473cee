#include "content/import_rig.h"

#include "base/heap.h"

#include <assimp/cimport.h>
#include <assimp/mesh.h>
#include <stdio.h>

static Vec3 vec3_from(struct aiVector3D v) {
    return (Vec3){v.x, v.y, v.z};
}

Transform import_transform(const struct aiMatrix4x4 *matrix) {
    struct aiVector3D scale, translation;
    struct aiQuaternion q;
    aiDecomposeMatrix(matrix, &scale, &q, &translation);
    return (Transform){vec3_from(translation), {q.x, q.y, q.z, q.w}, vec3_from(scale)};
}

// The vertices are already in the model's space, so a joint first takes them back out of it.
static uint16_t add_joint(Model *model, uint32_t node, struct aiMatrix4x4 m,
                          struct aiMatrix4x4 placed) {
    aiMatrix4Inverse(&placed);
    aiMultiplyMatrix4(&m, &placed);
    Joint joint = {
        node, {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}}};
    array_push(NULL, &model->joints, joint);
    return (uint16_t)(model->joints.count - 1);
}

// A vertex keeps its four heaviest joints.
static void add_weight(Vertex *vertex, uint16_t joint, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; i++) {
        if (vertex->weights[i] < vertex->weights[lightest]) lightest = i;
    }
    if (!(weight > vertex->weights[lightest] && weight < 1e6f)) return;
    vertex->joints[lightest] = joint;
    vertex->weights[lightest] = weight;
}

static void bind_mesh(Model *model, const PlacedMesh *placed) {
    const struct aiMesh *mesh = placed->mesh;
    Vertex *vertices = model->vertices.items + placed->first_vertex;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const ModelNode *node = model_find_node(model, bone->mName.data);
        if (!node || bone->mNumWeights == 0 ||
            (bone->mNumWeights == 1 && bone->mWeights[0].mWeight == 0))
            continue;
        uint16_t joint = add_joint(model, (uint32_t)(node - model->nodes.items),
                                   bone->mOffsetMatrix, placed->matrix);
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            if (bone->mWeights[k].mVertexId < mesh->mNumVertices)
                add_weight(&vertices[bone->mWeights[k].mVertexId], joint,
                           bone->mWeights[k].mWeight);
        }
    }
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    uint16_t rigid = add_joint(model, placed->node, identity, placed->matrix);
    for (Vertex *vertex = vertices; vertex < vertices + mesh->mNumVertices; vertex++) {
        float total =
            vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
        for (int i = 0; total > 0 && i < 4; i++) vertex->weights[i] /= total;
        if (total == 0) add_weight(vertex, rigid, 1);
    }
}

static bool add_key(KeyArray *keys, double seconds, Quat value) {
    array_push(NULL, keys, (ClipKey){(float)seconds, value});
    return fabs(seconds) < 1e6 && vec3_within((Vec3){value.x, value.y, value.z}, MODEL_REACH) &&
           fabsf(value.w) < 2;
}

static bool add_vector_keys(KeyArray *keys, const struct aiVectorKey *source, unsigned count,
                            double rate) {
    bool ok = true;
    for (unsigned i = 0; ok && i < count; i++) {
        ok = add_key(keys, source[i].mTime / rate,
                     (Quat){source[i].mValue.x, source[i].mValue.y, source[i].mValue.z, 0});
    }
    return ok;
}

static bool read_channel(Channel *channel, const struct aiNodeAnim *source, double rate) {
    bool ok =
        add_vector_keys(&channel->translations, source->mPositionKeys, source->mNumPositionKeys,
                        rate) &&
        add_vector_keys(&channel->scales, source->mScalingKeys, source->mNumScalingKeys, rate);
    for (unsigned i = 0; ok && i < source->mNumRotationKeys; i++) {
        struct aiQuaternion q = source->mRotationKeys[i].mValue;
        ok = add_key(&channel->rotations, source->mRotationKeys[i].mTime / rate,
                     (Quat){q.x, q.y, q.z, q.w}) &&
             q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w > 0.5f;
    }
    return ok;
}

// A clip with no name goes by its number, from 1.
static bool add_clip(Model *model, const struct aiAnimation *source, Error *error) {
    char number[16];
    snprintf(number, sizeof number, "%u", model->clips.count + 1);
    double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1000;
    array_push(NULL, &model->clips,
               (Clip){.name = heap_string(source->mName.length ? source->mName.data : number),
                      .seconds = (float)(source->mDuration / rate)});
    Clip *clip = &model->clips.items[model->clips.count - 1];
    bool ok = clip->seconds >= 0 && clip->seconds < 1e6f;
    for (unsigned i = 0; ok && i < source->mNumChannels; i++) {
        const ModelNode *node = model_find_node(model, source->mChannels[i]->mNodeName.data);
        if (!node) continue;
        array_push(NULL, &clip->channels, (Channel){.node = (uint32_t)(node - model->nodes.items)});
        ok = read_channel(&clip->channels.items[clip->channels.count - 1], source->mChannels[i],
                          rate);
    }
    return ok ||
           error_set(error, "its clip \"%s\" has a key that is not a number, or is out of range",
                     clip->name);
}

bool import_rig(Model *model, const struct aiScene *scene, const PlacedMesh *meshes, uint32_t count,
                Error *error) {
    size_t bones = 0;
    for (uint32_t i = 0; i < count; i++) bones += meshes[i].mesh->mNumBones;
    if (bones == 0 && scene->mNumAnimations == 0) return true;
    if (bones + count > UINT16_MAX)
        return error_set(error, "it has more than %d moving parts", UINT16_MAX);
    for (uint32_t i = 0; i < count; i++) bind_mesh(model, &meshes[i]);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        if (!add_clip(model, scene->mAnimations[i], error)) return false;
    }
    return true;
}
