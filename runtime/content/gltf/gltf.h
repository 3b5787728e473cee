// The state that the parts of the glTF reader share. A member that is absent or null counts as its
// default; one that is needed and cannot be found is an error.
#pragma once

#include "content/import/import.h"

#include <jansson.h>

#define GLTF_NONE UINT32_MAX

typedef struct {
    const uint8_t *data;
    size_t size;
} ByteSpan;

// Typed items in a buffer. All `count` of them have been checked to lie inside it.
typedef struct {
    const uint8_t *data; // NULL if every item is zero
    size_t stride;
    uint32_t count;
    int type, width;
    bool normalized;
    uint8_t *owned; // `data`, if the accessor is sparse
} Accessor;

// How a texture lies.
typedef struct {
    uint32_t set;     // the n of TEXCOORD_n
    float u[3], v[3]; // each from (u, v, 1)
} Mapping;

// A material, with the parts of it that end up in the vertices.
typedef struct {
    Material material;
    Vec3 color;
    Mapping mapping, normal_mapping;
} Surface;

// What is known of each of the model's nodes while it is read.
typedef struct {
    json_t *source;  // NULL for a root that we added
    uint32_t number; // among the file's nodes
    Affine world;
    Material marks; // whether it is intangible or invisible
} Placed;

// One of the file's images is in the model once for each sampler that it is used with.
typedef struct {
    bool read;
    int first;                             // its index in the model
    int copies[2][WRAP_COUNT][WRAP_COUNT]; // by sampler: 1 more than the index, or 0
} ImageUses;

typedef struct {
    Import *import;
    json_t *root;
    ByteSpan chunk;    // a .glb's own buffer
    Bytes *buffers;    // each read when first needed
    ImageUses *images; // for each of the file's
    uint32_t *node_of; // for each of the file's nodes, the model's, or GLTF_NONE
    ARRAY(Placed) placed;
    bool rigged;
    uint32_t keys; // in all clips so far
} Gltf;

// Reads the JSON, and refuses a file that needs what we cannot do. Close it even after a failure.
bool gltf_open(Gltf *gltf, Bytes *bytes);
void gltf_close(Gltf *gltf);

size_t gltf_count(const Gltf *gltf, const char *list);
// A whole number that is not negative, or else `fallback`.
uint32_t gltf_whole(const json_t *value, uint32_t fallback);
const char *gltf_text(const json_t *object, const char *key, const char *fallback);
json_t *gltf_extension(const json_t *object, const char *name);
// The object that `index` picks from one of the file's lists. NULL is a failure.
json_t *gltf_item(const Gltf *gltf, const char *list, const json_t *index);

// Whose numbers are being read, such as a node's. Anything else in a number's place fails the
// import with that name, and clears `ok`.
typedef struct {
    const Import *import;
    char name[160];
    bool ok;
} Subject;

// `kind` is such as "node". One with no name of its own goes by its index.
Subject gltf_subject(const Gltf *gltf, const char *kind, const json_t *item, uint32_t index);
float gltf_number(Subject *subject, const json_t *object, const char *key, float fallback);
// A count, size or offset, which is 0 unless it is given.
uint32_t gltf_size(Subject *subject, const json_t *object, const char *key);
// Whether the member is a list of at least `count`. If not, it leaves `numbers` alone.
bool gltf_numbers(Subject *subject, const json_t *object, const char *key, float *numbers,
                  size_t count);

// The bytes of a `data:` URI, or of the file that it names.
bool gltf_read_uri(const Gltf *gltf, const char *uri, Bytes *bytes, Error *error);
bool gltf_view(Gltf *gltf, const json_t *index, ByteSpan *span);
// The same for any object that has a view's members. `number` is the view's, for errors.
bool gltf_span(Gltf *gltf, const json_t *view, uint32_t number, ByteSpan *span);
// Takes the bytes as one more of the file's buffers, which must have some, and gives its index.
uint32_t gltf_add_buffer(Gltf *gltf, Bytes bytes);
// Each rewrites the JSON as that of a file that was never compressed.
bool gltf_undo_meshopt(Gltf *gltf);
bool gltf_undo_draco(Gltf *gltf);
// Fails unless each item has at least `width` numbers. Free it even after a failure.
bool gltf_accessor(Gltf *gltf, const json_t *index, int width, Accessor *accessor);
float accessor_number(const Accessor *accessor, uint32_t item, int part);
Vec3 accessor_vec3(const Accessor *accessor, uint32_t item);
void accessor_free(Accessor *accessor);

// With no index, the default material.
bool gltf_surface(Gltf *gltf, const json_t *index, Surface *surface);

// These come after all the nodes are placed.
bool gltf_add_meshes(Gltf *gltf);
bool gltf_add_clips(Gltf *gltf);
void gltf_add_humanoid(const Gltf *gltf);

// Reads a whole file into the model. It may rewrite the bytes.
bool gltf_read(Import *import, Bytes *bytes);
