// Reads Wavefront OBJ. Faces are built last, so they may come before their vertices and materials.
#include "content/obj/obj.h"

#include "base/progress.h"
#include "content/import/polygon.h"
#include "content/model/mesh_nodes.h"

#include <stdlib.h>
#include <string.h>

enum { POSITION, COORDINATES, NORMAL, KINDS };
#define ABSENT UINT32_MAX

static const Vec3 GREY = {0.6f, 0.6f, 0.6f};
static const char *const KIND_NAMES[] = {"vertex", "texture coordinate", "normal"};

typedef struct {
    uint32_t index[KINDS];
} Corner;

typedef struct {
    uint32_t first, count, line;
    const char *material; // in the text
    uint32_t node;
} Face;

typedef struct {
    Import *import;
    ARRAY(Vec3) lists[KINDS];
    ARRAY(Vec3) colors; // one for each position; negative if it has none
    float brightest;
    ARRAY(Corner) corners;
    ARRAY(Face) faces;
    ObjMaterials materials;
    const char *material;
    ARRAY(Vertex) polygon;
    bool has_curves;
} Obj;

// Exporters write "nan" for the normal of a sliver, so only a position has to be readable.
static bool read_vector(Obj *obj, Statements *s, int kind) {
    float n[7] = {0};
    int count = statements_numbers(s, n, 7);
    if (obj->lists[kind].count == MODEL_MOST_VERTICES)
        return import_fail(obj->import, s->line, "it has more than %d vertices",
                           MODEL_MOST_VERTICES);
    if (kind == NORMAL && count < 3) n[0] = n[1] = 0;
    array_push(NULL, &obj->lists[kind], vec3_of(n[0], n[1], n[2]));
    if (kind != POSITION) return true;
    if (count < 3 && (!*s->rest || *s->rest == '#'))
        return import_fail(obj->import, s->line, "a vertex needs three numbers, and this has %d",
                           count);
    if (count < 3)
        return import_fail(obj->import, s->line,
                           "a vertex needs three numbers, and \"%.40s\" is not one or is too large",
                           statements_word(s));
    Vec3 color = count >= 6 ? vec3_max(vec3_of(n[3], n[4], n[5]), (Vec3){0}) : vec3_of(-1, -1, -1);
    obj->brightest = maxf(obj->brightest, maxf(color.x, maxf(color.y, color.z)));
    array_push(NULL, &obj->colors, color);
    return true;
}

// Such as 7, 7/2, 7//3 or -1/-1/-1.
static bool read_corner(const Obj *obj, char *word, Corner *corner) {
    *corner = (Corner){{ABSENT, ABSENT, ABSENT}};
    for (int kind = 0; kind < KINDS && *word && *word != '#'; kind++) {
        char *start = word;
        long long number = strtoll(start, &word, 10);
        long long index = number < 0 ? obj->lists[kind].count + number : number - 1;
        bool absent = kind != POSITION && number == 0;
        if (!absent && (word == start || index < 0 || index >= ABSENT)) return false;
        if (!absent) corner->index[kind] = (uint32_t)index;
        if (*word == '/') word++;
    }
    return !*word || *word == '#';
}

static bool read_face(Obj *obj, Statements *s) {
    Face face = {obj->corners.count, 0, s->line, obj->material,
                 obj->import->model->nodes.count - 1};
    for (char *word; (word = statements_word(s));) {
        Corner corner;
        if (!read_corner(obj, word, &corner))
            return import_fail(obj->import, s->line,
                               "\"%.40s\" is not a vertex that a face can have", word);
        if (obj->corners.count == MODEL_MOST_VERTICES)
            return import_fail(obj->import, s->line, "its faces have more than %d corners",
                               MODEL_MOST_VERTICES);
        array_push(NULL, &obj->corners, corner);
        face.count++;
        if (strchr(word, '#')) break;
    }
    if (face.count >= 3) array_push(NULL, &obj->faces, face);
    return true;
}

static bool read_statement(Obj *obj, Statements *s) {
    const char *keyword = s->keyword;
    if (name_equals(keyword, "v")) return read_vector(obj, s, POSITION);
    if (name_equals(keyword, "vt")) return read_vector(obj, s, COORDINATES);
    if (name_equals(keyword, "vn")) return read_vector(obj, s, NORMAL);
    if (name_equals(keyword, "f") || name_equals(keyword, "fo")) return read_face(obj, s);
    if (name_equals(keyword, "mtllib")) return mtl_read(obj->import, s, &obj->materials);
    if (name_equals(keyword, "usemtl")) obj->material = s->rest;
    if (name_equals(keyword, "surf") && !obj->has_curves) {
        import_warn(obj->import, s->line,
                    "its NURBS surfaces are left out; export them as polygons");
        obj->has_curves = true;
    }
    // Some exporters make a group of every face, and the names are only sockets at the origin.
    bool named = (name_equals(keyword, "o") || name_equals(keyword, "g")) && *s->rest;
    if (named && obj->import->model->nodes.count < MODEL_MOST_NODES)
        import_node(obj->import, s->rest);
    return true;
}

static ObjMaterial material_named(Obj *obj, const char *name) {
    ObjMaterial found = {.material = PLAIN_MATERIAL, .scale = {1, 1}};
    for (uint32_t i = 0; i < obj->materials.count && !found.name; i++) {
        if (strcmp(obj->materials.items[i].name, name) != 0) continue;
        mtl_prepare(obj->import, &obj->materials, &obj->materials.items[i]);
        found = obj->materials.items[i];
    }
    found.material.two_sided = true; // OBJ does not say, and its winding is often careless
    return found;
}

// A vertex's colour is sRGB, from 0 to 1 or to 255. A material's is linear, as Blender writes it.
static Vec3 color_at(const Obj *obj, uint32_t position, const ObjMaterial *material) {
    Vec3 painted = obj->colors.items[position];
    if (painted.x < 0) return material->has_color ? vec3_saturated(material->color) : GREY;
    painted = vec3_saturated(vec3_scale(painted, obj->brightest > 2 ? 1.0f / 255 : 1));
    painted = color_to_linear((Color){painted.x, painted.y, painted.z, 1});
    return material->has_color ? vec3_times(painted, vec3_saturated(material->color)) : painted;
}

// A list that is altogether missing was left out of the export, and is no mistake.
static bool add_corner(Obj *obj, const Corner *corner, const ObjMaterial *material, uint32_t line) {
    Vec3 found[KINDS] = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        uint32_t index = corner->index[kind], count = obj->lists[kind].count;
        if (kind != POSITION && (index == ABSENT || count == 0)) continue;
        if (index >= count)
            return import_fail(obj->import, line, "a face has %s %u, and the last is %u",
                               KIND_NAMES[kind], index + 1, count);
        found[kind] = obj->lists[kind].items[index];
    }
    Vertex vertex = {.position = found[POSITION],
                     .normal = vec3_normalized(found[NORMAL]),
                     .u = found[COORDINATES].x * material->scale[0] + material->offset[0],
                     .v = 1 - (found[COORDINATES].y * material->scale[1] + material->offset[1]),
                     .color = color_at(obj, corner->index[POSITION], material)};
    array_push(NULL, &obj->polygon, vertex);
    return true;
}

static bool add_faces(Obj *obj) {
    Model *model = obj->import->model;
    ObjMaterial material = {0};
    for (uint32_t i = 0; i < obj->faces.count; i++) {
        const Face *face = &obj->faces.items[i];
        progress_report(obj->faces.count + i, 2 * (uint64_t)obj->faces.count);
        if (i == 0 || face->material != face[-1].material) {
            if (!import_spend(obj->import, obj->materials.count)) return false;
            material = material_named(obj, face->material);
        }
        obj->polygon.count = 0;
        for (uint32_t k = 0; k < face->count; k++) {
            if (!add_corner(obj, &obj->corners.items[face->first + k], &material, face->line))
                return false;
        }
        uint32_t first = model->indices.count;
        if (!import_polygon(obj->import, obj->polygon.items, face->count)) return false;
        model_end_part(model, first, material.material);
        model_end_mesh(model, face->node);
    }
    return true;
}

bool obj_read(Import *import, Bytes *text) {
    Obj obj = {.import = import, .material = ""};
    bool ok = files_normalize_text(import->path, text, import->error) &&
              import_node(import, name_leaf(import->path));
    for (Statements s = statements_of(text); ok && statements_next(&s);) {
        // The text is the first half of the work, and the faces the second.
        progress_report((uint64_t)(s.next - text->data), 2 * text->size);
        ok = read_statement(&obj, &s);
    }
    ok = ok && add_faces(&obj);
    if (ok) model_group_parts(import->model);
    for (int kind = 0; kind < KINDS; kind++) array_free(NULL, &obj.lists[kind]);
    array_free(NULL, &obj.colors);
    array_free(NULL, &obj.corners);
    array_free(NULL, &obj.faces);
    array_free(NULL, &obj.polygon);
    mtl_free(&obj.materials);
    return ok;
}
