#include "content/import_io.h"

#include "base/heap.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    struct aiFile file;
    Bytes bytes;
    size_t at;
} OpenFile;

typedef struct {
    struct aiFileIO io;
    const char *path;
    Error *error;
    bool model_unreadable;
} Importer;

static bool ends_in(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static void percent_decode(char *text) {
    char *out = text;
    for (; *text; text++) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) &&
            isxdigit((unsigned char)text[2])) {
            *out++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *out++ = *text;
        }
    }
    *out = '\0';
}

bool import_read_sibling(const char *path, const char *relative, Bytes *bytes, Error *error) {
    char *decoded = heap_string(relative), resolved[PATH_SIZE];
    percent_decode(decoded);
    bool inside = files_sibling(path, relative, resolved);
    if (inside && files_kind(resolved) == FILE_MISSING)
        inside = files_sibling(path, decoded, resolved);
    free(decoded);
    if (!inside) return error_set(error, "%s lies outside the mod", relative);
    return files_read(resolved, bytes, error);
}

static size_t file_read(struct aiFile *file, char *out, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    size_t left = size ? (open->bytes.size - open->at) / size : 0;
    if (count > left) count = left;
    if (count) memcpy(out, open->bytes.data + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t file_tell(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t file_size(struct aiFile *file) {
    return ((OpenFile *)file)->bytes.size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *open = (OpenFile *)file;
    size_t start = origin == aiOrigin_SET   ? 0
                   : origin == aiOrigin_CUR ? open->at
                                            : open->bytes.size;
    if (start + offset > open->bytes.size) return aiReturn_FAILURE;
    open->at = start + offset;
    return aiReturn_SUCCESS;
}

// Assimp's OBJ reader skips an indented line, and trips on a comment after a statement.
static void tidy_obj(Bytes *text) {
    size_t kept = 0;
    bool line_start = true, numbers = false, comment = false;
    for (size_t at = 0; at < text->size; at++) {
        char c = text->data[at];
        if (line_start && (c == ' ' || c == '\t')) continue;
        if (line_start) numbers = c == 'v' || c == 'f';
        line_start = c == '\n';
        comment = !line_start && (comment || (numbers && c == '#'));
        if (!comment) text->data[kept++] = c;
    }
    text->size = kept;
}

static bool prepare_text(const char *name, Bytes *bytes, Error *error) {
    bool obj = ends_in(name, ".obj") || ends_in(name, ".mtl");
    if (!obj && !ends_in(name, ".gltf")) return true;
    if (!files_normalize_text(name, bytes, error)) return false;
    if (obj) tidy_obj(bytes);
    bytes->data[bytes->size++] = '\n'; // in the place of the closing zero
    return true;
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Assimp is given the model's bare name, so every name that it asks for is relative to the model.
static struct aiFile *file_open(struct aiFileIO *io, const char *name, const char *mode) {
    Importer *importer = (Importer *)io;
    bool is_model = strcmp(name, file_name(importer->path)) == 0;
    Bytes bytes = {0};
    Error error;
    if (mode[0] != 'r') return NULL;
    if (!import_read_sibling(importer->path, name, &bytes, &error) ||
        !prepare_text(is_model ? importer->path : name, &bytes, &error)) {
        if (is_model) *importer->error = error;
        importer->model_unreadable |= is_model;
        free(bytes.data);
        return NULL;
    }
    OpenFile *open = heap_alloc(1, sizeof *open);
    open->file = (struct aiFile){.ReadProc = file_read,
                                 .TellProc = file_tell,
                                 .FileSizeProc = file_size,
                                 .SeekProc = file_seek};
    open->bytes = bytes;
    return &open->file;
}

static void file_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(((OpenFile *)file)->bytes.data);
    free(file);
}

const struct aiScene *import_scene(const char *path, Error *error) {
    if (!ends_in(path, ".glb") && !ends_in(path, ".gltf") && !ends_in(path, ".obj")) {
        error_set(error, "cannot load %s: a model is a .glb, .gltf or .obj file", path);
        return NULL;
    }
    Importer importer = {{file_open, file_close, NULL}, path, error, false};
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                     aiProcess_GenNormals | aiProcess_FlipUVs;
    const struct aiScene *scene = aiImportFileEx(file_name(path), steps, &importer.io);
    if (!scene && !importer.model_unreadable)
        error_set(error, "%s is damaged or not a model: %s", path, aiGetErrorString());
    return scene;
}
