// Reads glTF 2.0: here its scene, with the nodes' custom properties and lights.
#include "content/gltf/gltf.h"

#include "base/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 1000 };

static ModelExtra read_extra(json_t *value);

static ModelExtra read_table(json_t *object) {
    ModelExtra table = {.kind = EXTRA_TABLE};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        if (!json_is_null(value)) extra_add(&table, json_object_iter_key(at), read_extra(value));
    }
    return table;
}

static ModelExtra read_list(const json_t *array) {
    ModelExtra list = {.kind = EXTRA_LIST};
    uint32_t numbers = 0;
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *value = json_array_get(array, i);
        if (!json_is_null(value)) extra_add(&list, "", read_extra(value));
        numbers += json_is_number(value) && fabs(json_number_value(value)) <= IMPORT_LARGEST;
    }
    if (numbers != 3 || list.members.count != 3) return list;
    const ModelExtra *parts = list.members.items;
    Vec3 vector = {(float)parts[0].number, (float)parts[1].number, (float)parts[2].number};
    extra_free(&list);
    return (ModelExtra){.kind = EXTRA_VECTOR, .vector = vector};
}

static ModelExtra read_extra(json_t *value) {
    if (json_is_object(value)) return read_table(value);
    if (json_is_array(value)) return read_list(value);
    if (json_is_string(value))
        return (ModelExtra){.kind = EXTRA_STRING, .string = heap_string(json_string_value(value))};
    if (json_is_number(value))
        return (ModelExtra){.kind = EXTRA_NUMBER, .number = json_number_value(value)};
    return (ModelExtra){.kind = EXTRA_BOOLEAN, .number = json_is_true(value)};
}

// Gives the node's transform in its parent's space, and sets `rest` to it, less any shear.
static Affine read_transform(Subject *node, const json_t *source, Transform *rest) {
    float matrix[16], t[3] = {0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    if (gltf_numbers(node, source, "matrix", matrix, 16)) {
        Affine local = affine_from_columns(matrix);
        *rest = affine_decompose(&local);
        return local;
    }
    gltf_numbers(node, source, "translation", t, 3);
    gltf_numbers(node, source, "rotation", r, 4);
    gltf_numbers(node, source, "scale", s, 3);
    *rest = (Transform){{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}};
    quat_normalize(&rest->rotation);
    return affine_from(*rest);
}

// Exporters disagree by a factor of hundreds on what a lamp's intensity is, and nothing here
// adjusts the exposure, so it is taken on a scale that leaves every lamp visible and none blinding.
static bool add_light(const Gltf *gltf, const json_t *index, const Affine *world) {
    const json_t *lights =
        json_object_get(gltf_extension(gltf->root, "KHR_lights_punctual"), "lights");
    const json_t *source = json_array_get(lights, gltf_whole(index, GLTF_NONE));
    Subject lamp = gltf_subject(gltf, "light", source, gltf_whole(index, 0));
    float color[3] = {1, 1, 1}, candela = gltf_number(&lamp, source, "intensity", 1);
    float range = gltf_number(&lamp, source, "range", 0);
    gltf_numbers(&lamp, source, "color", color, 3);
    if (!lamp.ok) return false;
    if (!source || candela <= 0) return true;
    ModelExtra *settings = &gltf->import->model->settings;
    if (strcmp(gltf_text(source, "type", ""), "directional") == 0) {
        ModelExtra sun = {.kind = EXTRA_VECTOR, .vector = vec3_normalized(world->z)};
        if (!extra_find(settings, "sun")) extra_add(settings, "sun", sun);
        return true;
    }
    float strength = clampf(0.5f + log10f(candela) / 4, 0.1f, 2);
    Light light = {world->origin,
                   vec3_scale(vec3_saturated(vec3_of(color[0], color[1], color[2])), strength),
                   clampf(range > 0 ? range : 2 * sqrtf(sqrtf(candela)), 0.01f, 1000)};
    return import_light(gltf->import, light);
}

static bool place_node(Gltf *gltf, json_t *source, uint32_t number, const char *name,
                       uint32_t parent) {
    ModelNode *node = import_node(gltf->import, name);
    if (!node) return false;
    Placed placed =
        gltf->placed.count ? gltf->placed.items[parent] : (Placed){.world = AFFINE_IDENTITY};
    Subject subject = gltf_subject(gltf, "node", source, number);
    Affine local = read_transform(&subject, source, &node->rest);
    if (!subject.ok) return false;
    placed.number = number;
    placed.source = source;
    placed.world = affine_after(&placed.world, &local);
    if (!affine_within(&placed.world, IMPORT_LARGEST))
        return import_fail(gltf->import, 0, "its node \"%s\" is too large or too far out", name);
    const json_t *light = json_object_get(gltf_extension(source, "KHR_lights_punctual"), "light");
    node->parent = parent;
    node->position = placed.world.origin;
    node->yaw = vec3_yaw(placed.world.z);
    node->empty = !json_object_get(source, "mesh") && !json_object_get(source, "camera") &&
                  !light && !json_array_size(json_object_get(source, "children"));
    node->extras = read_table(json_object_get(source, "extras"));
    // On a spawn these are the actor's props.
    if (!extra_find(&node->extras, "spawn"))
        placed.marks = material_marked(placed.marks, &node->extras);
    array_push(NULL, &gltf->placed, placed);
    return !light || add_light(gltf, light, &placed.world);
}

static bool add_nodes(Gltf *gltf, const json_t *indices, uint32_t parent, int depth) {
    Model *model = gltf->import->model;
    if (depth > DEEPEST)
        return import_fail(gltf->import, 0, "its nodes nest more than %d deep", DEEPEST);
    for (size_t i = 0; i < json_array_size(indices); i++) {
        json_t *source = gltf_item(gltf, "nodes", json_array_get(indices, i));
        if (!source) return false;
        uint32_t number = gltf_whole(json_array_get(indices, i), 0), index = model->nodes.count;
        char unnamed[32];
        snprintf(unnamed, sizeof unnamed, "nodes[%u]", number);
        if (gltf->node_of[number] != GLTF_NONE)
            return import_fail(gltf->import, 0, "it is damaged: %s is in its scene twice", unnamed);
        gltf->node_of[number] = index;
        if (!place_node(gltf, source, number, gltf_text(source, "name", unnamed), parent) ||
            !add_nodes(gltf, json_object_get(source, "children"), index, depth + 1))
            return false;
        model->nodes.items[index].end = model->nodes.count;
    }
    return true;
}

// The scene of a file that has none: every node that is nobody's child.
static json_t *orphans(const Gltf *gltf) {
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    size_t count = json_array_size(nodes);
    bool *is_child = heap_alloc(count, sizeof *is_child);
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            uint32_t child = gltf_whole(json_array_get(children, k), GLTF_NONE);
            if (child < count) is_child[child] = true;
        }
    }
    json_t *roots = json_array();
    for (size_t i = 0; i < count; i++) {
        if (!is_child[i]) json_array_append_new(roots, json_real((double)i));
    }
    free(is_child);
    return roots;
}

// A model has one root, so a scene with several gets one above them.
static bool add_scene(Gltf *gltf) {
    const json_t *scene = json_array_get(json_object_get(gltf->root, "scenes"),
                                         gltf_whole(json_object_get(gltf->root, "scene"), 0));
    gltf->import->model->settings = read_table(json_object_get(scene, "extras"));
    json_t *roots = scene ? json_incref(json_object_get(scene, "nodes")) : orphans(gltf);
    bool ok = json_array_size(roots) == 1 || place_node(gltf, NULL, 0, "ROOT", 0);
    if (gltf->placed.count) gltf->import->model->nodes.items[0].empty = false;
    ok = ok && add_nodes(gltf, roots, 0, 0);
    json_decref(roots);
    return ok;
}

bool gltf_read(Import *import, Bytes *bytes) {
    Gltf gltf = {.import = import};
    bool ok = gltf_open(&gltf, bytes) && gltf_undo_meshopt(&gltf) && gltf_undo_draco(&gltf);
    gltf.rigged = gltf_count(&gltf, "skins") || gltf_count(&gltf, "animations");
    ok = ok && add_scene(&gltf) && gltf_add_meshes(&gltf) && gltf_add_clips(&gltf);
    if (ok) gltf_add_humanoid(&gltf);
    // With no mesh to bind, some exporters write the bones as plain nodes.
    import->has_skeleton = gltf_count(&gltf, "skins") ||
                           (!gltf_count(&gltf, "meshes") && gltf_count(&gltf, "nodes") > 1);
    gltf_close(&gltf);
    return ok;
}
