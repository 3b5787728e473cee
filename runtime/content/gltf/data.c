// A glTF file's buffers, and the typed views of them.
#include "content/gltf/gltf.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static bool decode_base64(const char *text, Bytes *bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *bytes = (Bytes){heap_alloc(strlen(text) / 4 + 2, 3), 0};
    uint32_t bits = 0, held = 0;
    for (; *text && *text != '='; text++) {
        const char *digit = strchr(DIGITS, *text);
        if (!digit && *text > ' ') return false;
        if (!digit) continue;
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes->data[bytes->size++] = (char)(bits >> held);
    }
    return true;
}

bool gltf_read_uri(const Gltf *gltf, const char *uri, Bytes *bytes, Error *error) {
    if (!name_starts(uri, "data:")) {
        char *path = import_unescape(uri);
        bool read = import_read_file(gltf->import->path, path, bytes, error);
        free(path);
        return read;
    }
    const char *mark = strstr(uri, ";base64,");
    *bytes = (Bytes){0};
    if (mark && decode_base64(mark + strlen(";base64,"), bytes)) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return error_set(error, "it is damaged: a data URI is not base64");
}

static bool buffer_span(Gltf *gltf, const json_t *index, ByteSpan *span) {
    const json_t *buffer = gltf_item(gltf, "buffers", index);
    if (!buffer) return false;
    const char *uri = gltf_text(buffer, "uri", NULL);
    Import *import = gltf->import;
    Bytes *bytes = &gltf->buffers[gltf_whole(index, 0)];
    *span = gltf->chunk;
    if (!uri && !bytes->data) return true;
    if (!bytes->data) {
        if (!gltf_read_uri(gltf, uri, bytes, import->error))
            return import_fail(import, 0, "%s", import->error->message);
        if (!import_spend(import, bytes->size)) return false;
    }
    *span = (ByteSpan){(const uint8_t *)bytes->data, bytes->size};
    return true;
}

uint32_t gltf_add_buffer(Gltf *gltf, Bytes bytes) {
    uint32_t index = (uint32_t)gltf_count(gltf, "buffers");
    json_array_append_new(json_object_get(gltf->root, "buffers"), json_object());
    gltf->buffers[index] = bytes;
    return index;
}

bool gltf_span(Gltf *gltf, const json_t *view, uint32_t number, ByteSpan *span) {
    ByteSpan buffer;
    if (!buffer_span(gltf, json_object_get(view, "buffer"), &buffer)) return false;
    Subject subject = gltf_subject(gltf, "bufferView", NULL, number);
    size_t offset = gltf_size(&subject, view, "byteOffset");
    size_t size = gltf_size(&subject, view, "byteLength");
    if (!subject.ok) return false;
    if (!buffer.data || offset + size > buffer.size) {
        import_fail(gltf->import, 0, "it is damaged: bufferViews[%u] runs past its buffer's end",
                    number);
        return false;
    }
    *span = (ByteSpan){buffer.data + offset, size};
    return true;
}

bool gltf_view(Gltf *gltf, const json_t *index, ByteSpan *span) {
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    return view && gltf_span(gltf, view, gltf_whole(index, 0), span);
}

static size_t item_size(const Accessor *accessor) {
    size_t width = (size_t)accessor->width;
    switch (accessor->type) {
    case BYTE:
    case UNSIGNED_BYTE: return width;
    case SHORT:
    case UNSIGNED_SHORT: return 2 * width;
    case UNSIGNED_INT:
    case FLOAT: return 4 * width;
    default: return 0;
    }
}

static int width_of(const char *type) {
    static const struct {
        const char *type;
        int width;
    } WIDTHS[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        if (strcmp(type, WIDTHS[i].type) == 0) return WIDTHS[i].width;
    }
    return 0;
}

static int type_of(const json_t *source) {
    uint32_t type = gltf_whole(json_object_get(source, "componentType"), 0);
    return type <= FLOAT ? (int)type : 0;
}

// Points an accessor, whose layout is set, at the view and offset that `source` gives.
static bool locate(Gltf *gltf, Subject *subject, const json_t *source, Accessor *accessor) {
    const json_t *index = json_object_get(source, "bufferView");
    ByteSpan view;
    if (!gltf_view(gltf, index, &view)) return false;
    size_t size = item_size(accessor), offset = gltf_size(subject, source, "byteOffset");
    size_t stride = gltf_size(subject, gltf_item(gltf, "bufferViews", index), "byteStride");
    if (!subject->ok) return false;
    accessor->stride = stride ? stride : size;
    size_t needed = accessor->count ? (accessor->count - 1) * accessor->stride + size : 0;
    if (!size || offset + needed > view.size) {
        import_fail(gltf->import, 0, "it is damaged: an accessor does not fit bufferViews[%u]",
                    gltf_whole(index, 0));
        return false;
    }
    accessor->data = view.data + offset;
    return true;
}

static bool apply_sparse(Gltf *gltf, Subject *subject, const json_t *sparse, Accessor *accessor) {
    const json_t *listed = json_object_get(sparse, "indices");
    uint32_t count = gltf_size(subject, sparse, "count");
    Accessor places = {.count = count, .type = type_of(listed), .width = 1};
    Accessor values = {.count = count, .type = accessor->type, .width = accessor->width};
    size_t size = item_size(accessor);
    if (!import_spend(gltf->import, ((uint64_t)accessor->count + count) * size) ||
        !locate(gltf, subject, listed, &places) ||
        !locate(gltf, subject, json_object_get(sparse, "values"), &values))
        return false;
    uint8_t *dense = accessor->owned = heap_alloc(accessor->count, size);
    for (size_t i = 0; accessor->data && i < accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    accessor->data = dense;
    accessor->stride = size;
    for (uint32_t i = 0; i < count; i++) {
        float place = accessor_number(&places, i, 0);
        if (!(place >= 0 && place < (float)accessor->count))
            return import_fail(gltf->import, 0, "it is damaged: a sparse index is out of range");
        memcpy(dense + (size_t)place * size, values.data + i * values.stride, size);
    }
    return true;
}

bool gltf_accessor(Gltf *gltf, const json_t *index, int width, Accessor *accessor) {
    const json_t *source = gltf_item(gltf, "accessors", index);
    uint32_t number = gltf_whole(index, 0);
    Subject subject = gltf_subject(gltf, "accessor", NULL, number);
    *accessor = (Accessor){.count = gltf_size(&subject, source, "count"),
                           .type = type_of(source),
                           .width = width_of(gltf_text(source, "type", "")),
                           .normalized = json_is_true(json_object_get(source, "normalized"))};
    if (!source || !subject.ok) return false;
    if (accessor->width < width || !item_size(accessor))
        return import_fail(gltf->import, 0, "it is damaged: accessors[%u] has the wrong type",
                           number);
    if (accessor->count > MODEL_MOST_VERTICES)
        return import_fail(gltf->import, 0, "accessors[%u] has more than %d items", number,
                           MODEL_MOST_VERTICES);
    if (json_object_get(source, "bufferView") && !locate(gltf, &subject, source, accessor))
        return false;
    const json_t *sparse = json_object_get(source, "sparse");
    return !sparse || apply_sparse(gltf, &subject, sparse, accessor);
}

// A float holds every index exactly, as MODEL_MOST_VERTICES is below 2^24.
float accessor_number(const Accessor *accessor, uint32_t item, int part) {
    if (!accessor->data) return 0;
    const uint8_t *at = accessor->data + item * accessor->stride;
    union {
        int8_t byte;
        int16_t half;
        uint16_t unsigned_half;
        uint32_t word;
        float real;
    } bits = {.word = 0};
    size_t size = item_size(accessor) / (size_t)accessor->width;
    memcpy(&bits, at + (size_t)part * size, size);
    float value, largest = 1;
    switch (accessor->type) {
    case BYTE: value = bits.byte, largest = INT8_MAX; break;
    case UNSIGNED_BYTE: value = at[part], largest = UINT8_MAX; break;
    case SHORT: value = bits.half, largest = INT16_MAX; break;
    case UNSIGNED_SHORT: value = bits.unsigned_half, largest = UINT16_MAX; break;
    case UNSIGNED_INT: return (float)bits.word;
    default: return bits.real;
    }
    return accessor->normalized ? maxf(value / largest, -1) : value;
}

Vec3 accessor_vec3(const Accessor *accessor, uint32_t item) {
    return vec3_of(accessor_number(accessor, item, 0), accessor_number(accessor, item, 1),
                   accessor_number(accessor, item, 2));
}

void accessor_free(Accessor *accessor) {
    free(accessor->owned);
    *accessor = (Accessor){0};
}
