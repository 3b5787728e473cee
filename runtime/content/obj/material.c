// Wavefront's .mtl files.
#include "content/obj/obj.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MATERIALS = 4096, FILE_WORK = 100000 };

// One number is a grey.
static bool read_color(Statements *s, Vec3 *color) {
    float parts[3];
    int count = statements_numbers(s, parts, 3);
    if (count)
        *color = count == 3 ? vec3_of(parts[0], parts[1], parts[2])
                            : vec3_of(parts[0], parts[0], parts[0]);
    return count > 0;
}

static char *unquoted(char *name) {
    size_t length = strlen(name);
    if (length < 2 || name[0] != '"' || name[length - 1] != '"') return name;
    name[length - 1] = '\0';
    return name + 1;
}

// Options come first, and all that follows them is the file's name, spaces included.
static void read_map(Statements *s, ObjMaterial *material, char **name) {
    while (s->rest[0] == '-' && strpbrk(s->rest, " \t")) {
        const char *option = statements_word(s);
        float numbers[3];
        int count = statements_numbers(s, numbers, 3);
        const char *word = count ? "" : statements_word(s);
        if (name_equals(option, "-clamp")) material->clamped = word && name_equals(word, "on");
        float *pair = name_equals(option, "-o")   ? material->offset
                      : name_equals(option, "-s") ? material->scale
                                                  : NULL;
        for (int i = 0; pair && i < count && i < 2; i++) pair[i] = numbers[i];
    }
    free(*name);
    *name = *s->rest ? heap_string(unquoted(s->rest)) : NULL;
}

// Exporters disagree on which way round `Tr` is, so `d` overrules it, and it cannot hide a thing.
static void read_opacity(Statements *s, ObjMaterial *material, bool dissolve) {
    float number;
    if (!statements_numbers(s, &number, 1) ||
        (!dissolve && (material->has_dissolve || number >= 1)))
        return;
    material->has_dissolve = dissolve;
    material->material.opacity = clampf(dissolve ? number : 1 - number, 0, 1);
}

static void read_statement(Statements *s, ObjMaterial *material) {
    const char *keyword = s->keyword;
    if (name_equals(keyword, "Kd")) material->has_color = read_color(s, &material->color);
    if (name_equals(keyword, "Ke")) read_color(s, &material->material.glow);
    if (name_equals(keyword, "d") || name_equals(keyword, "Tr"))
        read_opacity(s, material, !keyword[1]);
    if (name_equals(keyword, "map_Kd")) read_map(s, material, &material->texture);
    if (name_equals(keyword, "map_Ke")) read_map(s, material, &material->glow_texture);
    if (name_equals(keyword, "map_d")) material->material.alpha = ALPHA_MASK;
}

static bool parse(const Import *import, const char *path, Bytes *text, ObjMaterials *materials) {
    uint32_t before = materials->count;
    for (Statements s = statements_of(text); statements_next(&s);) {
        if (name_equals(s.keyword, "newmtl")) {
            if (materials->count == MOST_MATERIALS)
                return import_fail(import, 0, "it has more than %d materials", MOST_MATERIALS);
            array_push(NULL, materials,
                       (ObjMaterial){.name = heap_string(s.rest),
                                     .material = PLAIN_MATERIAL,
                                     .scale = {1, 1},
                                     .mtl_path = heap_string(path)});
        } else if (materials->count > before) {
            read_statement(&s, &materials->items[materials->count - 1]);
        }
    }
    return true;
}

// A model that was renamed along with its library still names the old one.
static bool find_namesake(const Import *import, char path[PATH_SIZE]) {
    char *name = heap_string(name_leaf(import->path));
    memcpy(name + strlen(name) - strlen("mtl"), "mtl", sizeof "mtl");
    bool found = import_find(import->path, name, path);
    free(name);
    return found;
}

static bool read_library(Import *import, const char *name, uint32_t line, ObjMaterials *materials) {
    char path[PATH_SIZE];
    if (!import_spend(import, FILE_WORK)) return false;
    if (!import_find_moved(import->path, name, path) && !find_namesake(import, path)) {
        import_warn(import, line, "cannot find its materials, %s, so it is grey", name);
        return true;
    }
    Bytes text;
    Error error;
    bool ok = true;
    if (files_read(path, &text, &error) && files_normalize_text(path, &text, &error)) {
        ok = import_spend(import, 8 * text.size) && parse(import, path, &text, materials);
    } else {
        import_warn(import, line, "%s", error.message);
    }
    free(text.data);
    return ok;
}

// The standard has several names on the line, but exporters write one name with spaces in it.
bool mtl_read(Import *import, Statements *statement, ObjMaterials *materials) {
    char *rest = statement->rest = unquoted(statement->rest);
    bool several = false;
    for (char *at = rest; *at; at++)
        several |= name_starts(at, ".mtl ") || name_starts(at, ".mtl\t");
    if (!several) return !*rest || read_library(import, rest, statement->line, materials);
    for (const char *name; (name = statements_word(statement));) {
        if (!read_library(import, name, statement->line, materials)) return false;
    }
    return true;
}

// The format has no escapes, but some exporters write a URI all the same.
static int read_texture(Import *import, const char *mtl_path, const char *name) {
    char found[PATH_SIZE];
    char *path = import_find(mtl_path, name, found) ? heap_string(name) : import_unescape(name);
    int image = import_image_file(import, mtl_path, path);
    free(path);
    return image;
}

// Many materials often have one texture.
static int image_for(Import *import, const ObjMaterials *all, const ObjMaterial *material,
                     const char *name) {
    for (const ObjMaterial *other = all->items; other < all->items + all->count; other++) {
        if (other->material.image >= 0 && strcmp(other->texture, name) == 0 &&
            other->clamped == material->clamped && strcmp(other->mtl_path, material->mtl_path) == 0)
            return other->material.image;
    }
    int image = read_texture(import, material->mtl_path, name);
    Sampler *sampler = &import->model->images.items[image].sampler;
    sampler->across = sampler->down = material->clamped ? WRAP_CLAMP : WRAP_REPEAT;
    return image;
}

// Exporters leave a colour out, or black, when a texture is meant to stand for it.
void mtl_prepare(Import *import, const ObjMaterials *all, ObjMaterial *material) {
    Material *own = &material->material;
    if (material->texture && vec3_is_zero(material->color)) {
        material->color = vec3_of(1, 1, 1);
        material->has_color = true;
    }
    if (material->glow_texture && vec3_is_zero(own->glow)) own->glow = vec3_of(1, 1, 1);
    if (material->texture && own->image < 0)
        own->image = image_for(import, all, material, material->texture);
    if (material->glow_texture && own->glow_image < 0)
        own->glow_image = image_for(import, all, material, material->glow_texture);
    own->glow = vec3_min(vec3_max(own->glow, (Vec3){0}), vec3_of(1000, 1000, 1000));
    if (own->opacity < 1) own->alpha = ALPHA_BLEND;
    if (own->alpha == ALPHA_MASK) own->cutoff = 0.5f;
}

void mtl_free(ObjMaterials *materials) {
    for (uint32_t i = 0; i < materials->count; i++) {
        free(materials->items[i].name);
        free(materials->items[i].mtl_path);
        free(materials->items[i].texture);
        free(materials->items[i].glow_texture);
    }
    array_free(NULL, materials);
}
