// KHR_draco_mesh_compression: primitives that are compressed with Draco. The converter decodes all
// of a file's at once, and each is then given plain accessors.
#include "content/gltf/gltf.h"

#include "content/import/converter.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"

enum { UNSIGNED_INT = 5125, TRIANGLES = 4, PRIMITIVE_WORK = 10000 };

typedef ARRAY(json_t *) Primitives;

// The converter's answer, which is one of the file's buffers.
typedef struct {
    Gltf *gltf;
    uint32_t buffer;
    Bytes bytes;
    size_t at;
} Decoded;

// A file may hold a plain copy too, for readers without Draco.
static bool needs_decoding(const Gltf *gltf, const json_t *primitive) {
    const json_t *index = json_object_get(json_object_get(primitive, "attributes"), "POSITION");
    const json_t *positions =
        json_array_get(json_object_get(gltf->root, "accessors"), gltf_whole(index, GLTF_NONE));
    return gltf_extension(primitive, EXTENSION) && positions &&
           !json_object_get(positions, "bufferView");
}

static Primitives find_primitives(const Gltf *gltf) {
    Primitives found = {0};
    for (size_t i = 0; i < gltf_count(gltf, "meshes"); i++) {
        const json_t *mesh = json_array_get(json_object_get(gltf->root, "meshes"), i);
        const json_t *primitives = json_object_get(mesh, "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            json_t *primitive = json_array_get(primitives, k);
            if (needs_decoding(gltf, primitive)) array_push(NULL, &found, primitive);
        }
    }
    return found;
}

static bool decode_all(Gltf *gltf, const Primitives *primitives, Bytes *decoded) {
    ARRAY(char) request = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < primitives->count; i++) {
        const json_t *packed = gltf_extension(primitives->items[i], EXTENSION);
        ByteSpan span;
        ok = gltf_view(gltf, json_object_get(packed, "bufferView"), &span) &&
             import_spend(gltf->import, PRIMITIVE_WORK + 8 * span.size);
        if (!ok) break;
        uint32_t size = (uint32_t)span.size, at = request.count;
        array_resize(NULL, &request, at + sizeof size + size);
        memcpy(request.items + at, &size, sizeof size);
        memcpy(request.items + at + sizeof size, span.data, size);
    }
    ok = ok &&
         import_convert(gltf->import, JOB_DRACO, &(Bytes){request.items, request.count}, decoded);
    array_free(NULL, &request);
    return ok;
}

// Moves past `size` bytes, and copies them to `out` unless that is NULL.
static bool take(Decoded *decoded, void *out, size_t size) {
    if (size > decoded->bytes.size - decoded->at)
        return import_fail(decoded->gltf->import, 0, "the converter's answer is cut short");
    if (out) memcpy(out, decoded->bytes.data + decoded->at, size);
    decoded->at += size;
    return true;
}

static json_t *append(const Gltf *gltf, const char *list, json_t *item) {
    json_array_append_new(json_object_get(gltf->root, list), item);
    return json_integer((json_int_t)gltf_count(gltf, list) - 1);
}

// Points an accessor, which it takes, at the values that come next. Gives its index.
static json_t *add_accessor(const Decoded *decoded, json_t *accessor, uint32_t count,
                            DracoAttribute layout) {
    json_t *view = json_pack(
        "{sIsIsIsI}", "buffer", (json_int_t)decoded->buffer, "byteOffset", (json_int_t)decoded->at,
        "byteLength", (json_int_t)count * layout.stride, "byteStride", (json_int_t)layout.stride);
    json_object_set_new(accessor, "bufferView", append(decoded->gltf, "bufferViews", view));
    json_object_set_new(accessor, "componentType", json_integer(layout.type));
    json_object_set_new(accessor, "count", json_integer(count));
    return append(decoded->gltf, "accessors", accessor);
}

// Primitives may share an accessor and not its data, so each gets a new one.
static bool replace_attribute(Decoded *decoded, json_t *primitive, uint32_t vertices) {
    DracoAttribute layout = {0};
    if (!take(decoded, &layout, sizeof layout)) return false;
    json_t *attributes = json_object_get(primitive, "attributes");
    json_t *ids = json_object_get(gltf_extension(primitive, EXTENSION), "attributes");
    if (!import_spend(decoded->gltf->import, 8 * json_object_size(ids))) return false;
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *index = json_object_get(attributes, name);
        if (!index || gltf_whole(json_object_iter_value(at), GLTF_NONE) != layout.id) continue;
        const json_t *given = gltf_item(decoded->gltf, "accessors", index);
        if (!given || !import_spend(decoded->gltf->import, PRIMITIVE_WORK)) return false;
        json_t *accessor = json_object();
        json_object_set(accessor, "type", json_object_get(given, "type"));
        json_object_set(accessor, "normalized", json_object_get(given, "normalized"));
        json_object_set_new(attributes, name, add_accessor(decoded, accessor, vertices, layout));
    }
    return take(decoded, NULL, (size_t)vertices * layout.stride);
}

static bool replace_primitive(Decoded *decoded, json_t *primitive) {
    DracoMesh mesh = {0};
    if (!take(decoded, &mesh, sizeof mesh)) return false;
    DracoAttribute corners = {.type = UNSIGNED_INT, .stride = sizeof(uint32_t)};
    json_object_set_new(
        primitive, "indices",
        add_accessor(decoded, json_pack("{ss}", "type", "SCALAR"), mesh.corners, corners));
    json_object_set_new(primitive, "mode", json_integer(TRIANGLES));
    bool ok = take(decoded, NULL, (size_t)mesh.corners * corners.stride);
    for (uint32_t i = 0; ok && i < mesh.attributes; i++)
        ok = replace_attribute(decoded, primitive, mesh.vertices);
    return ok;
}

bool gltf_undo_draco(Gltf *gltf) {
    Primitives primitives = find_primitives(gltf);
    if (!primitives.count) return true;
    Decoded decoded = {.gltf = gltf};
    bool ok = decode_all(gltf, &primitives, &decoded.bytes);
    if (ok) decoded.buffer = gltf_add_buffer(gltf, decoded.bytes);
    if (!ok) free(decoded.bytes.data);
    for (uint32_t i = 0; ok && i < primitives.count; i++)
        ok = replace_primitive(&decoded, primitives.items[i]);
    array_free(NULL, &primitives);
    return ok;
}
