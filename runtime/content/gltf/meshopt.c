// EXT_meshopt_compression: buffer views that are compressed with meshoptimizer.
#include "content/gltf/gltf.h"

#include "base/heap.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// No mode can shrink its data by more than MOST_RATIO.
enum { WIDEST = 256, MOST_RATIO = 64 };

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *in, size_t size);
typedef void Filter(void *items, size_t count, size_t stride);

// These give NULL for a layout that the library would assert against.
static Decoder *decoder_for(const char *mode, size_t count, size_t stride) {
    bool is_index = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride && stride % 4 == 0 && stride <= WIDEST)
        return meshopt_decodeVertexBuffer;
    if (strcmp(mode, "TRIANGLES") == 0 && is_index && count % 3 == 0)
        return meshopt_decodeIndexBuffer;
    return strcmp(mode, "INDICES") == 0 && is_index ? meshopt_decodeIndexSequence : NULL;
}

static Filter *filter_for(const char *name, size_t stride) {
    if (strcmp(name, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct;
    if (strcmp(name, "QUATERNION") == 0 && stride == 8) return meshopt_decodeFilterQuat;
    return strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

static bool decode_view(Gltf *gltf, uint32_t number, json_t *view, const json_t *packed) {
    Subject subject = gltf_subject(gltf, "bufferView", NULL, number);
    size_t count = gltf_size(&subject, packed, "count");
    size_t stride = gltf_size(&subject, packed, "byteStride");
    ByteSpan source;
    if (!subject.ok || !gltf_span(gltf, packed, number, &source)) return false;
    const char *filter_name = gltf_text(packed, "filter", "NONE");
    Decoder *decode = decoder_for(gltf_text(packed, "mode", ""), count, stride);
    Filter *filter = filter_for(filter_name, stride);
    if (!decode || (!filter && strcmp(filter_name, "NONE") != 0) ||
        count * stride > MOST_RATIO * source.size)
        return import_fail(gltf->import, 0,
                           "it is damaged: in %s, meshopt's mode, filter and sizes do not agree",
                           subject.name);
    if (!import_spend(gltf->import, count * stride)) return false;
    Bytes plain = {heap_alloc(count * stride + 1, 1), count * stride};
    json_object_set_new(view, "buffer", json_real(gltf_add_buffer(gltf, plain)));
    json_object_del(view, "byteOffset");
    if (decode(plain.data, count, stride, source.data, source.size) != 0)
        return import_fail(gltf->import, 0, "it is damaged: meshopt cannot decode %s",
                           subject.name);
    if (filter) filter(plain.data, count, stride);
    return true;
}

bool gltf_undo_meshopt(Gltf *gltf) {
    const json_t *views = json_object_get(gltf->root, "bufferViews");
    for (uint32_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        const json_t *packed = gltf_extension(view, "EXT_meshopt_compression");
        if (packed && !decode_view(gltf, i, view, packed)) return false;
    }
    return true;
}
