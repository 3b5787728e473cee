// The container of a glTF file, its JSON, and the extensions that it needs.
#include "content/gltf/gltf.h"

#include "base/heap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Parsed JSON takes about a hundred bytes a value, however short its text.
enum { GLB_HEADER = 12, CHUNK_HEADER = 8, MOST_VALUES = 10000000, MOST_IMAGES = 4096 };

size_t gltf_count(const Gltf *gltf, const char *list) {
    return json_array_size(json_object_get(gltf->root, list));
}

uint32_t gltf_whole(const json_t *value, uint32_t fallback) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number == floor(number) ? (uint32_t)fmin(number, GLTF_NONE) : fallback;
}

static float bounded(const json_t *number) {
    return (float)fmax(fmin(json_number_value(number), 2 * IMPORT_LARGEST), -2 * IMPORT_LARGEST);
}

Subject gltf_subject(const Gltf *gltf, const char *kind, const json_t *item, uint32_t index) {
    Subject subject = {.import = gltf->import, .ok = true};
    const char *name = gltf_text(item, "name", NULL);
    if (name) {
        snprintf(subject.name, sizeof subject.name, "its %s \"%s\"", kind, name);
    } else {
        snprintf(subject.name, sizeof subject.name, "%ss[%u]", kind, index);
    }
    return subject;
}

static const json_t *given(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool refuse(Subject *subject, const char *key, const char *expected) {
    import_fail(subject->import, 0, "it is damaged: in %s, \"%s\" must be %s", subject->name, key,
                expected);
    return subject->ok = false;
}

float gltf_number(Subject *subject, const json_t *object, const char *key, float fallback) {
    const json_t *value = given(object, key);
    if (value && !json_is_number(value)) refuse(subject, key, "a number");
    return json_is_number(value) ? bounded(value) : fallback;
}

uint32_t gltf_size(Subject *subject, const json_t *object, const char *key) {
    const json_t *value = given(object, key);
    if (value && gltf_whole(value, 0) != gltf_whole(value, 1))
        refuse(subject, key, "a whole number from 0 up");
    return gltf_whole(value, 0);
}

bool gltf_numbers(Subject *subject, const json_t *object, const char *key, float *numbers,
                  size_t count) {
    const json_t *list = given(object, key);
    if (!list) return false;
    for (size_t i = 0; i < count; i++) {
        if (json_is_number(json_array_get(list, i))) continue;
        char expected[48];
        snprintf(expected, sizeof expected, "a list of %zu numbers", count);
        return refuse(subject, key, expected);
    }
    for (size_t i = 0; i < count; i++) numbers[i] = bounded(json_array_get(list, i));
    return true;
}

const char *gltf_text(const json_t *object, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(object, key));
    return text && *text ? text : fallback;
}

json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *gltf_item(const Gltf *gltf, const char *list, const json_t *index) {
    json_t *item = json_array_get(json_object_get(gltf->root, list), gltf_whole(index, GLTF_NONE));
    if (json_is_object(item)) return item;
    if (json_is_number(index)) {
        import_fail(gltf->import, 0, "it is damaged: it has no %s[%.0f]", list,
                    json_number_value(index));
    } else {
        import_fail(gltf->import, 0, "it is damaged: an index into its %s is missing", list);
    }
    return NULL;
}

static uint32_t word_at(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static bool refuse_version(const Gltf *gltf) {
    return import_fail(gltf->import, 0, "it is not glTF 2.0; export it as that");
}

static bool split_glb(Gltf *gltf, ByteSpan file, ByteSpan *json) {
    if (word_at(file.data + 4) != 2) return refuse_version(gltf);
    size_t end = word_at(file.data + 8);
    if (end > file.size)
        return import_fail(gltf->import, 0, "it is damaged: it ends after %zu of its %zu bytes",
                           file.size, end);
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end && !(json->data && gltf->chunk.data);) {
        ByteSpan chunk = {file.data + at + CHUNK_HEADER, word_at(file.data + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER)
            return import_fail(gltf->import, 0, "it is damaged: a chunk runs past its end");
        if (memcmp(file.data + at + 4, "JSON", 4) == 0) *json = chunk;
        if (memcmp(file.data + at + 4, "BIN", 4) == 0) gltf->chunk = chunk;
        // A chunk should be padded to four bytes. Some exporters leave the padding out of its size,
        // and some leave it out altogether.
        at += CHUNK_HEADER + chunk.size;
        if (at + CHUNK_HEADER > end || memcmp(file.data + at + 4, "BIN", 4) != 0)
            at = (at + 3) / 4 * 4;
    }
    return json->data || import_fail(gltf->import, 0, "it is damaged: it has no JSON chunk");
}

static bool parse_json(Gltf *gltf, ByteSpan json, bool has_lines) {
    size_t values = 0;
    for (size_t i = 0; i < json.size; i++)
        values += json.data[i] == ',' || json.data[i] == '[' || json.data[i] == '{';
    if (values > MOST_VALUES)
        return import_fail(gltf->import, 0, "its JSON has more than %d values", MOST_VALUES);
    json_error_t problem;
    // Some exporters pad the text with zeros.
    gltf->root =
        json_loadb((const char *)json.data, json.size,
                   JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &problem);
    uint32_t line = has_lines && problem.line > 0 ? (uint32_t)problem.line : 0;
    return gltf->root ||
           import_fail(gltf->import, line, "it is damaged or not glTF: %s", problem.text);
}

// As docs/assets.md lists them. The last three only bring a texture, which counts as missing, with
// a warning that names its format.
static bool is_bearable(const char *extension) {
    static const char *const NAMES[] = {
        "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",
        "KHR_texture_transform",
        "KHR_lights_punctual",
        "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing",
        "KHR_draco_mesh_compression",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_texture_basisu",
        "EXT_texture_avif",
        "MSFT_texture_dds",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(extension, NAMES[i]) == 0) return true;
    }
    return false;
}

static bool check_extensions(const Gltf *gltf) {
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name || is_bearable(name)) continue;
        return import_fail(gltf->import, 0,
                           "it needs an extension (%s), which Aggro cannot read; export it without",
                           name);
    }
    return true;
}

bool gltf_open(Gltf *gltf, Bytes *bytes) {
    const Import *import = gltf->import;
    bool binary = bytes->size >= GLB_HEADER && memcmp(bytes->data, "glTF", 4) == 0;
    if (!binary && !files_normalize_text(import->path, bytes, import->error)) return false;
    ByteSpan file = {(const uint8_t *)bytes->data, bytes->size}, json = {0};
    if (binary && !split_glb(gltf, file, &json)) return false;
    if (!parse_json(gltf, binary ? json : file, !binary)) return false;
    if (gltf_text(json_object_get(gltf->root, "asset"), "version", "")[0] != '2')
        return refuse_version(gltf);
    if (gltf_count(gltf, "images") > MOST_IMAGES)
        return import_fail(import, 0, "it has more than %d images", MOST_IMAGES);
    // Decoding may add one for each view, and one for Draco.
    size_t buffers = gltf_count(gltf, "buffers") + gltf_count(gltf, "bufferViews") + 1;
    gltf->buffers = heap_alloc(buffers, sizeof *gltf->buffers);
    gltf->images = heap_alloc(gltf_count(gltf, "images"), sizeof *gltf->images);
    gltf->node_of = heap_alloc(gltf_count(gltf, "nodes"), sizeof *gltf->node_of);
    for (size_t i = 0; i < gltf_count(gltf, "nodes"); i++) gltf->node_of[i] = GLTF_NONE;
    return check_extensions(gltf);
}

void gltf_close(Gltf *gltf) {
    for (size_t i = 0; gltf->buffers && i < gltf_count(gltf, "buffers"); i++)
        free(gltf->buffers[i].data);
    free(gltf->buffers);
    free(gltf->images);
    free(gltf->node_of);
    array_free(NULL, &gltf->placed);
    json_decref(gltf->root);
}
