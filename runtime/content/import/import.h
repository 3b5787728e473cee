// What the readers of glTF, OBJ and maps have in common. They reach other files only through
// `files.h`, so a mod's model reads nothing outside that mod.
#pragma once

#include "content/model/model.h"
#include "files/files.h"
#include "math/transforms.h"

// No number in a file is larger. It leaves room for any unit, and a square of it is still a float.
#define IMPORT_LARGEST 1e12f

typedef struct {
    Model *model;
    const char *path;
    Error *error;
    uint64_t work;     // spent so far
    uint64_t pixels;   // decoded so far, or tried
    bool has_skeleton; // which makes it a model even with no triangles
} Import;

// These put the file's name first, and the line unless it is 0. Failing returns false.
bool import_fail(const Import *import, uint32_t line, const char *format, ...) PRINTF_LIKE(3);
void import_warn(const Import *import, uint32_t line, const char *format, ...) PRINTF_LIKE(3);

// A small file can ask for work without end, so whatever grows faster than the file is counted.
// A unit is a few nanoseconds. Fails when a file has had several seconds' worth.
bool import_spend(Import *import, uint64_t work);
// Fails unless the model can take this many more.
bool import_room(const Import *import, uint64_t vertices, uint64_t triangles);

// Adds a node at the origin, under the first. NULL if there are too many.
ModelNode *import_node(const Import *import, const char *name);
bool import_light(const Import *import, Light light);

// Reads a decimal number at `*text` and moves past it, whatever the locale. It may be infinite.
bool import_number(const char **text, double *number);

// Finds the file that `origin` names, in whatever letter case and with either slash.
bool import_find(const char *origin, const char *relative, char found[PATH_SIZE]);
// The same, but if nothing is there, as with a path on its author's disk, it finds the file of that
// name beside `origin`.
bool import_find_moved(const char *origin, const char *path, char found[PATH_SIZE]);
// Reads what that finds.
bool import_read_file(const char *origin, const char *path, Bytes *bytes, Error *error);
// Turns a URI into a path, by undoing escapes such as `%20`. Release it with `free`.
char *import_unescape(const char *uri) __attribute__((returns_nonnull));

// Each adds an image to the model and gives its index. One that cannot be had is a warning and a
// checkerboard.
int import_image(Import *import, const char *name, const void *bytes, size_t size);
int import_image_file(Import *import, const char *origin, const char *name);
int import_image_copy(Import *import, const char *name, int original);
int import_lost_image(const Import *import, const char *reason);

// Takes the member, and gives it a copy of the key.
void extra_add(ModelExtra *table, const char *key, ModelExtra member);
const ModelExtra *extra_find(const ModelExtra *table, const char *key);
// Applies the properties `solid` and `visible`, where they are false or 0.
Material material_marked(Material material, const ModelExtra *properties);
