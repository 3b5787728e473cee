// Turns the meshes of a glTF file's nodes into triangles in the model's space.
#include "content/gltf/skin.h"

#include "base/heap.h"
#include "content/gltf/morph.h"
#include "content/model/mesh_nodes.h"
#include "content/model/normal_map.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };
enum { INFLUENCE_SETS = 3, PRIMITIVE_WORK = 1000 };

// An attribute that the primitive lacks has a count of 0.
typedef struct {
    Gltf *gltf;
    Skin *skin;
    Surface surface;
    uint32_t mode;
    Accessor indices, positions, normals, coordinates, colors;
    Accessor joints[INFLUENCE_SETS], weights[INFLUENCE_SETS];
    Accessor tangents, normal_coordinates; // only with a normal map
    Morphs morphs;
    uint32_t *added; // for each of its vertices, 1 more than its index in the model, or 0
} Primitive;

static bool open_attribute(Primitive *primitive, const json_t *attributes, const char *name,
                           int width, Accessor *accessor) {
    const json_t *index = json_object_get(attributes, name);
    if (!index) return true;
    if (!gltf_accessor(primitive->gltf, index, width, accessor)) return false;
    return accessor->count >= primitive->positions.count ||
           import_fail(primitive->gltf->import, 0, "it is damaged: a mesh's %s is too short", name);
}

static bool open_set(Primitive *primitive, const json_t *attributes, const char *kind, uint32_t set,
                     int width, Accessor *accessor) {
    char name[32];
    snprintf(name, sizeof name, "%s_%u", kind, set);
    return open_attribute(primitive, attributes, name, width, accessor);
}

static bool open_primitive(Primitive *p, const json_t *source, bool skinned) {
    const json_t *attributes = json_object_get(source, "attributes");
    const json_t *indices = json_object_get(source, "indices");
    bool ok = gltf_surface(p->gltf, json_object_get(source, "material"), &p->surface) &&
              open_attribute(p, attributes, "POSITION", 3, &p->positions) &&
              open_attribute(p, attributes, "NORMAL", 3, &p->normals) &&
              open_set(p, attributes, "TEXCOORD", p->surface.mapping.set, 2, &p->coordinates) &&
              open_set(p, attributes, "COLOR", 0, 3, &p->colors) &&
              (!indices || gltf_accessor(p->gltf, indices, 1, &p->indices));
    if (ok && p->surface.material.normal_image >= 0) {
        ok = (!p->normals.count || open_attribute(p, attributes, "TANGENT", 4, &p->tangents)) &&
             open_set(p, attributes, "TEXCOORD", p->surface.normal_mapping.set, 2,
                      &p->normal_coordinates);
    }
    for (uint32_t set = 0; ok && skinned && set < INFLUENCE_SETS; set++) {
        ok = open_set(p, attributes, "JOINTS", set, 4, &p->joints[set]) &&
             open_set(p, attributes, "WEIGHTS", set, 4, &p->weights[set]);
    }
    if (!ok || p->positions.data || !p->positions.count) return ok;
    return import_fail(p->gltf->import, 0, "a mesh has no positions that Aggro can read");
}

static void close_primitive(Primitive *p) {
    Accessor *all[] = {&p->indices, &p->positions, &p->normals,           &p->coordinates,
                       &p->colors,  &p->tangents,  &p->normal_coordinates};
    for (size_t i = 0; i < COUNT_OF(all); i++) accessor_free(all[i]);
    for (int set = 0; set < INFLUENCE_SETS; set++) {
        accessor_free(&p->joints[set]);
        accessor_free(&p->weights[set]);
    }
    morphs_free(&p->morphs);
    free(p->added);
}

static void map_texture(const Mapping *mapping, const Accessor *set, uint32_t index, float *u,
                        float *v) {
    float across = accessor_number(set, index, 0), down = accessor_number(set, index, 1);
    *u = mapping->u[0] * across + mapping->u[1] * down + mapping->u[2];
    *v = mapping->v[0] * across + mapping->v[1] * down + mapping->v[2];
    if (!isfinite(*u + *v)) *u = *v = 0;
}

static Tangent shape_tangent(const Primitive *p, uint32_t index) {
    Tangent tangent = {accessor_vec3(&p->tangents, index),
                       accessor_number(&p->tangents, index, 3) < 0 ? -1 : 1, 0, 0};
    map_texture(&p->surface.normal_mapping, &p->normal_coordinates, index, &tangent.u, &tangent.v);
    return tangent_moved(tangent, &p->skin->to_model);
}

static Vertex shape_vertex(Primitive *p, uint32_t index) {
    Vec3 position = accessor_vec3(&p->positions, index), normal = accessor_vec3(&p->normals, index);
    morphs_apply(&p->morphs, index, &position, &normal);
    Vertex vertex = {.position = affine_point(&p->skin->to_model, position),
                     .normal = affine_normal(&p->skin->to_model, normal),
                     .color = p->surface.color};
    map_texture(&p->surface.mapping, &p->coordinates, index, &vertex.u, &vertex.v);
    if (p->colors.count)
        vertex.color = vec3_times(vertex.color, vec3_saturated(accessor_vec3(&p->colors, index)));
    return vertex;
}

static bool add_vertex(Primitive *p, uint32_t index) {
    const Import *import = p->gltf->import;
    Vertex vertex = shape_vertex(p, index);
    if (!vec3_within(vertex.position, IMPORT_LARGEST))
        return import_fail(import, 0, "it has a vertex that is not a number, or is too far out");
    Influence influences[4 * INFLUENCE_SETS];
    int count = 0;
    for (; count < 4 * INFLUENCE_SETS && p->weights[count / 4].count; count++) {
        influences[count] = (Influence){accessor_number(&p->joints[count / 4], index, count % 4),
                                        accessor_number(&p->weights[count / 4], index, count % 4)};
    }
    if (p->gltf->rigged && !skin_bind(p->gltf, p->skin, influences, count, &vertex)) return false;
    array_push(NULL, &import->model->vertices, vertex);
    if (p->surface.material.normal_image >= 0)
        model_set_tangent(import->model, import->model->vertices.count - 1,
                          shape_tangent(p, index));
    return true;
}

// Without normals a triangle is flat, and so shares no vertex with its neighbours.
static bool add_corner(Primitive *p, uint32_t corner) {
    Model *model = p->gltf->import->model;
    float listed = p->indices.count ? accessor_number(&p->indices, corner, 0) : (float)corner;
    if (!(listed >= 0 && listed < (float)p->positions.count))
        return import_fail(p->gltf->import, 0,
                           "it is damaged: a triangle has a vertex that its mesh lacks");
    uint32_t index = (uint32_t)listed;
    if (!p->added[index] || !p->normals.count) {
        if (!add_vertex(p, index)) return false;
        p->added[index] = model->vertices.count;
    }
    array_push(NULL, &model->indices, p->added[index] - 1);
    return true;
}

static bool add_triangle(Primitive *p, uint32_t i, bool mirrored) {
    uint32_t a = 3 * i, b = a + 1, c = a + 2;
    if (p->mode == TRIANGLE_STRIP) a = i, b = i + 1 + i % 2, c = i + 2 - i % 2;
    if (p->mode == TRIANGLE_FAN) a = i + 1, b = i + 2, c = 0;
    // A mirror turns triangles inside out, so their winding is turned back.
    if (!add_corner(p, mirrored ? c : a) || !add_corner(p, b) || !add_corner(p, mirrored ? a : c))
        return false;
    model_mend_normals(p->gltf->import->model);
    return true;
}

static bool add_triangles(Primitive *p, const Material *marks) {
    Import *import = p->gltf->import;
    uint32_t corners = p->indices.count ? p->indices.count : p->positions.count;
    uint32_t count = p->mode == TRIANGLES ? corners / 3 : corners > 2 ? corners - 2 : 0;
    uint32_t vertices = 3 * count;
    if (p->normals.count && p->positions.count < vertices) vertices = p->positions.count;
    if (!import_room(import, vertices, count) ||
        !import_spend(import,
                      p->positions.count / 16 + (uint64_t)vertices * p->morphs.all.count * 8))
        return false;
    p->added = heap_alloc(p->positions.count, sizeof *p->added);
    uint32_t first = import->model->indices.count;
    bool mirrored = affine_volume(&p->skin->to_model) < 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!add_triangle(p, i, mirrored)) return false;
    }
    p->surface.material.intangible = marks->intangible;
    p->surface.material.invisible = marks->invisible;
    model_end_part(import->model, first, p->surface.material);
    return morphs_finish(p->gltf, &p->morphs, &p->skin->to_model, !p->normals.count);
}

static bool add_mesh(Gltf *gltf, const Placed *node, Skin *skin, bool skinned) {
    const json_t *mesh = gltf_item(gltf, "meshes", json_object_get(node->source, "mesh"));
    const json_t *primitives = json_object_get(mesh, "primitives");
    bool ok = mesh && import_spend(gltf->import, PRIMITIVE_WORK * json_array_size(primitives));
    for (size_t i = 0; ok && i < json_array_size(primitives); i++) {
        const json_t *source = json_array_get(primitives, i);
        Primitive p = {.gltf = gltf, .skin = skin};
        p.mode = gltf_whole(json_object_get(source, "mode"), TRIANGLES);
        if (p.mode < TRIANGLES || p.mode > TRIANGLE_FAN) continue;
        ok = open_primitive(&p, source, skinned) &&
             morphs_open(gltf, (uint32_t)(node - gltf->placed.items), source, p.positions.count,
                         &p.morphs) &&
             (!p.positions.count || add_triangles(&p, &node->marks));
        close_primitive(&p);
    }
    return ok;
}

enum { TRANSLATIONS, ROTATIONS, SCALES, INSTANCE_PARTS };

static Affine instance_at(const Accessor parts[INSTANCE_PARTS], uint32_t i) {
    Transform place = {.rotation.w = 1, .scale = {1, 1, 1}};
    if (i < parts[TRANSLATIONS].count) place.translation = accessor_vec3(&parts[TRANSLATIONS], i);
    if (i < parts[SCALES].count) place.scale = accessor_vec3(&parts[SCALES], i);
    if (i < parts[ROTATIONS].count) {
        Vec3 axis = accessor_vec3(&parts[ROTATIONS], i);
        place.rotation = (Quat){axis.x, axis.y, axis.z, accessor_number(&parts[ROTATIONS], i, 3)};
        quat_normalize(&place.rotation);
    }
    return affine_from(place);
}

// A copy of the mesh at each place that EXT_mesh_gpu_instancing lists, in the node's space.
static bool add_instances(Gltf *gltf, const Placed *node, Skin *skin, const json_t *attributes) {
    static const char *const NAMES[INSTANCE_PARTS] = {"TRANSLATION", "ROTATION", "SCALE"};
    Accessor parts[INSTANCE_PARTS] = {0};
    uint32_t count = 1;
    bool ok = true;
    for (int part = 0; ok && part < INSTANCE_PARTS; part++) {
        const json_t *index = json_object_get(attributes, NAMES[part]);
        ok = !index || gltf_accessor(gltf, index, part == ROTATIONS ? 4 : 3, &parts[part]);
        if (parts[part].count > count) count = parts[part].count;
    }
    Affine to_model = skin->to_model;
    ok = ok && import_spend(gltf->import, (uint64_t)PRIMITIVE_WORK * count);
    for (uint32_t i = 0; ok && i < count; i++) {
        Affine place = instance_at(parts, i);
        skin->to_model = affine_after(&to_model, &place);
        ok = add_mesh(gltf, node, skin, false);
    }
    for (int part = 0; part < INSTANCE_PARTS; part++) accessor_free(&parts[part]);
    return ok;
}

// `skins` has one for each of the file's, and then one for a rigid mesh.
static bool add_node_mesh(Gltf *gltf, uint32_t index, Skin *skins) {
    const Placed *node = &gltf->placed.items[index];
    const json_t *skin_index = json_object_get(node->source, "skin");
    if (!skin_index) {
        Skin *rigid = &skins[gltf_count(gltf, "skins")];
        skin_make_rigid(gltf, index, rigid);
        const json_t *instances =
            json_object_get(gltf_extension(node->source, "EXT_mesh_gpu_instancing"), "attributes");
        return instances ? add_instances(gltf, node, rigid, instances)
                         : add_mesh(gltf, node, rigid, false);
    }
    const json_t *source = gltf_item(gltf, "skins", skin_index);
    if (!source) return false;
    Skin *skin = &skins[gltf_whole(skin_index, 0)];
    return (skin->bones.count || skin_read(gltf, source, skin)) && add_mesh(gltf, node, skin, true);
}

bool gltf_add_meshes(Gltf *gltf) {
    size_t count = gltf_count(gltf, "skins") + 1;
    Skin *skins = heap_alloc(count, sizeof *skins);
    bool ok = true;
    for (uint32_t i = 0; ok && i < gltf->placed.count; i++) {
        if (json_object_get(gltf->placed.items[i].source, "mesh"))
            ok = add_node_mesh(gltf, i, skins);
        model_end_mesh(gltf->import->model, i);
    }
    for (size_t i = 0; i < count; i++) array_free(NULL, &skins[i].bones);
    free(skins);
    return ok;
}
