#include "content/gltf/morph.h"

#include "content/model/morph.h"

#include <stdio.h>

// Nodes get their targets in order, so the list is sorted.
uint32_t morphs_of_node(const Model *model, uint32_t node, uint32_t *first) {
    uint32_t low = 0, high = model->morphs.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (model->morphs.items[middle].node < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < model->morphs.count && model->morphs.items[high].node == node) high++;
    *first = low;
    return high - low;
}

static bool read_rest(const Gltf *gltf, const Placed *node, const json_t *mesh, size_t number,
                      float *rest) {
    const json_t *weights = json_object_get(node->source, "weights");
    const json_t *listed =
        json_array_get(weights ? weights : json_object_get(mesh, "weights"), number);
    double weight = json_number_value(listed);
    *rest = fabs(weight) > IMPORT_LARGEST ? 0 : (float)weight;
    return !listed || json_is_number(listed) ||
           import_fail(gltf->import, 0,
                       "it is damaged: in %s, \"weights\" must be a list of numbers",
                       gltf_subject(gltf, "node", node->source, node->number).name);
}

// One with no name goes by its number, from 1.
static bool add_target(Gltf *gltf, const json_t *mesh, size_t number, MorphTarget target) {
    const json_t *names = json_object_get(json_object_get(mesh, "extras"), "targetNames");
    const char *given = json_string_value(json_array_get(names, number));
    char name[128];
    snprintf(name, sizeof name, "%zu", number + 1);
    if (given) snprintf(name, sizeof name, "%s", given);
    target.name = name;
    Error error;
    return model_add_morph(gltf->import->model, target, &(uint32_t){0}, &error) ||
           import_fail(gltf->import, 0, "%s", error.message);
}

static bool open_offsets(Gltf *gltf, const json_t *target, const char *name, uint32_t vertices,
                         Accessor *accessor) {
    const json_t *index = json_object_get(target, name);
    if (!index) return true;
    return gltf_accessor(gltf, index, 3, accessor) &&
           (accessor->count >= vertices ||
            import_fail(gltf->import, 0, "it is damaged: a morph target's %s is too short", name));
}

// Nothing can move in a file with neither skins nor clips, so it keeps no targets.
bool morphs_open(Gltf *gltf, uint32_t node, const json_t *primitive, uint32_t vertices,
                 Morphs *morphs) {
    const json_t *targets = json_object_get(primitive, "targets");
    if (!json_array_size(targets)) return true;
    const Placed *placed = &gltf->placed.items[node];
    const json_t *mesh = gltf_item(gltf, "meshes", json_object_get(placed->source, "mesh"));
    uint32_t first, known = morphs_of_node(gltf->import->model, node, &first);
    bool ok = import_spend(gltf->import, known + 100 * json_array_size(targets));
    for (uint32_t i = 0; ok && i < json_array_size(targets); i++) {
        float rest;
        ok = read_rest(gltf, placed, mesh, i, &rest) &&
             (!gltf->rigged || i < known ||
              add_target(gltf, mesh, i, (MorphTarget){.node = node, .rest = rest}));
        if (!ok || (!gltf->rigged && rest == 0)) continue;
        array_push(NULL, &morphs->all, (Morph){.rest = rest, .target = first + i});
        Morph *morph = &morphs->all.items[morphs->all.count - 1];
        const json_t *target = json_array_get(targets, i);
        ok = open_offsets(gltf, target, "POSITION", vertices, &morph->positions) &&
             open_offsets(gltf, target, "NORMAL", vertices, &morph->normals);
    }
    return ok;
}

void morphs_free(Morphs *morphs) {
    for (uint32_t i = 0; i < morphs->all.count; i++) {
        accessor_free(&morphs->all.items[i].positions);
        accessor_free(&morphs->all.items[i].normals);
    }
    array_free(NULL, &morphs->all);
    array_free(NULL, &morphs->sources);
}

void morphs_apply(Morphs *morphs, uint32_t index, Vec3 *position, Vec3 *normal) {
    if (!morphs->all.count) return;
    for (uint32_t i = 0; i < morphs->all.count; i++) {
        const Morph *morph = &morphs->all.items[i];
        if (morph->rest == 0) continue;
        *position =
            vec3_add_scaled(*position, accessor_vec3(&morph->positions, index), morph->rest);
        *normal = vec3_add_scaled(*normal, accessor_vec3(&morph->normals, index), morph->rest);
    }
    array_push(NULL, &morphs->sources, (MorphSource){index, vec3_length(*normal)});
}

static MorphDelta delta_of(const Morph *morph, MorphSource source, const Affine *to_model) {
    Vec3 turn = accessor_vec3(&morph->normals, source.index);
    MorphDelta delta = {
        .target = morph->target,
        .position = affine_direction(to_model, accessor_vec3(&morph->positions, source.index))};
    if (source.normal_length > 1e-6f && !vec3_is_zero(turn))
        delta.normal =
            vec3_scale(affine_normal(to_model, turn), vec3_length(turn) / source.normal_length);
    return delta;
}

// A flat triangle's normal turns with it: from where it is at a weight of 0, to where it is at 1.
static void turn_flat(const Vertex corners[3], MorphDelta deltas[3], float rest) {
    Vec3 normals[2];
    for (int weight = 0; weight < 2; weight++) {
        Vec3 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = vec3_add_scaled(corners[i].position, deltas[i].position, (float)weight - rest);
        normals[weight] = vec3_normalized(triangle_normal(&(Triangle){at[0], at[1], at[2]}));
    }
    Vec3 turn = vec3_sub(normals[1], normals[0]);
    for (int i = 0; i < 3; i++) deltas[i].normal = vec3_within(turn, 2) ? turn : (Vec3){0};
}

bool morphs_finish(Gltf *gltf, const Morphs *morphs, const Affine *to_model, bool flat) {
    Model *model = gltf->import->model;
    uint32_t first = model->vertices.count - morphs->sources.count, step = flat ? 3 : 1;
    Error error;
    for (uint32_t m = 0; gltf->rigged && m < morphs->all.count; m++) {
        const Morph *morph = &morphs->all.items[m];
        for (uint32_t at = 0; at < morphs->sources.count; at += step) {
            MorphDelta deltas[3];
            for (uint32_t i = 0; i < step; i++) {
                deltas[i] = delta_of(morph, morphs->sources.items[at + i], to_model);
                deltas[i].vertex = first + at + i;
            }
            if (flat) turn_flat(&model->vertices.items[first + at], deltas, morph->rest);
            for (uint32_t i = 0; i < step; i++) {
                if (!model_add_delta(model, deltas[i], &error))
                    return import_fail(gltf->import, 0, "%s", error.message);
            }
        }
    }
    return true;
}
