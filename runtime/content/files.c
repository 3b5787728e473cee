#include "content/files.h"

#include "base/heap.h"

#include <dirent.h>
#include <errno.h>
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LARGEST_FILE (INT64_C(1) << 30)

static bool is_host(const char *path) {
    return path[0] == '/';
}

static const char *physfs_reason(void) {
    PHYSFS_ErrorCode code = PHYSFS_getLastErrorCode();
    if (code == PHYSFS_ERR_NOT_FOUND) return "no such file";
    if (code == PHYSFS_ERR_SYMLINK_FORBIDDEN) return "a mod's files cannot be symbolic links";
    if (code == PHYSFS_ERR_BAD_FILENAME) return "a path in a mod cannot hold '..', ':' or '\\'";
    return PHYSFS_getErrorByCode(code);
}

bool files_mount(const char *folder, const char *name, Error *error) {
    if ((PHYSFS_isInit() || PHYSFS_init(NULL)) && PHYSFS_mount(folder, name, 1)) return true;
    return error_set(error, "cannot open %s: %s", folder, physfs_reason());
}

void files_unmount(const char *folder) {
    PHYSFS_unmount(folder);
}

static bool allocate(const char *path, int64_t size, Bytes *bytes, Error *error) {
    if (size < 0 || size > LARGEST_FILE) return error_set(error, "%s is larger than 1 GB", path);
    *bytes = (Bytes){heap_alloc((size_t)size + 1, 1), (size_t)size};
    return true;
}

static bool check_whole(const char *path, int64_t got, Bytes *bytes, Error *error) {
    if (got == (int64_t)bytes->size) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return error_set(error, "cannot read %s: it ends early", path);
}

static bool read_host(const char *path, Bytes *bytes, Error *error) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) return error_set(error, "cannot read %s: %s", path, strerror(errno));
    bool ok = allocate(path, status.st_size, bytes, error) &&
              check_whole(path, (int64_t)fread(bytes->data, 1, bytes->size, file), bytes, error);
    fclose(file);
    return ok;
}

static bool read_mounted(const char *path, Bytes *bytes, Error *error) {
    PHYSFS_File *file = PHYSFS_openRead(path);
    if (!file) return error_set(error, "cannot read %s: %s", path, physfs_reason());
    bool ok = allocate(path, PHYSFS_fileLength(file), bytes, error) &&
              check_whole(path, PHYSFS_readBytes(file, bytes->data, bytes->size), bytes, error);
    PHYSFS_close(file);
    return ok;
}

bool files_read(const char *path, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    if (files_kind(path) == FILE_FOLDER)
        return error_set(error, "cannot read %s: it is a folder", path);
    return is_host(path) ? read_host(path, bytes, error) : read_mounted(path, bytes, error);
}

FileKind files_kind(const char *path) {
    if (is_host(path)) {
        struct stat status;
        if (stat(path, &status) != 0) return FILE_MISSING;
        return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_REGULAR;
    }
    PHYSFS_Stat status;
    if (!PHYSFS_isInit()) return FILE_MISSING;
    if (PHYSFS_stat(path, &status))
        return status.filetype == PHYSFS_FILETYPE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    // A link counts as a file, so that reading it gives the real reason.
    return PHYSFS_getLastErrorCode() == PHYSFS_ERR_SYMLINK_FORBIDDEN ? FILE_REGULAR : FILE_MISSING;
}

static void add_name(NameList *names, const char *name) {
    if (name[0] != '.') array_push(NULL, names, heap_string(name));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void list_host(const char *folder, NameList *names) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    for (struct dirent *entry; (entry = readdir(directory));) add_name(names, entry->d_name);
    closedir(directory);
}

static void list_mounted(const char *folder, NameList *names) {
    if (files_kind(folder) != FILE_FOLDER) return;
    // Links are listed, though never followed: a script that is one must not vanish unexplained.
    PHYSFS_permitSymbolicLinks(1);
    char **found = PHYSFS_enumerateFiles(folder);
    PHYSFS_permitSymbolicLinks(0);
    for (char **name = found; name && *name; name++) add_name(names, *name);
    PHYSFS_freeList(found);
}

NameList files_list(const char *folder) {
    NameList names = {0};
    (is_host(folder) ? list_host : list_mounted)(folder, &names);
    if (names.count) qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

void names_free(NameList *names) {
    for (uint32_t i = 0; i < names->count; i++) free(names->items[i]);
    array_free(NULL, names);
}

bool files_sibling(const char *origin, const char *relative, char resolved[PATH_SIZE]) {
    if (snprintf(resolved, PATH_SIZE, "%s", origin) >= PATH_SIZE) return false;
    char *end = strrchr(resolved, '/');
    while (end && *relative) {
        size_t length = strcspn(relative, "/\\");
        *end = '\0';
        if (length == 2 && strncmp(relative, "..", 2) == 0) {
            end = strrchr(resolved, '/');
        } else if (length > 1 || (length == 1 && *relative != '.')) {
            if ((size_t)(end - resolved) + length + 2 > PATH_SIZE) return false;
            *end++ = '/';
            end = (char *)memcpy(end, relative, length) + length;
        }
        relative += length + (relative[length] != '\0');
    }
    if (end) *end = '\0';
    return end != NULL;
}

bool files_absolute(const char *path, char absolute[PATH_SIZE], Error *error) {
    char *real = realpath(path, NULL);
    if (!real) return error_set(error, "cannot find %s: %s", path, strerror(errno));
    bool fits = snprintf(absolute, PATH_SIZE, "%s", real) < PATH_SIZE;
    free(real);
    return fits || error_set(error, "the path to %s is too long", path);
}

static bool is_utf16(const Bytes *text) {
    if (text->size < 2) return false;
    bool marked = memcmp(text->data, "\xff\xfe", 2) == 0 || memcmp(text->data, "\xfe\xff", 2) == 0;
    const char *c = text->data;
    return marked || (text->size >= 4 && !c[0] != !c[1] && !c[0] == !c[2] && !c[1] == !c[3]);
}

bool files_normalize_text(const char *path, Bytes *text, Error *error) {
    if (is_utf16(text)) return error_set(error, "%s is UTF-16 text; save it as UTF-8", path);
    size_t kept = 0;
    for (size_t at = strncmp(text->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; at < text->size; at++) {
        char c = text->data[at];
        if (c == '\r' && text->data[at + 1] == '\n') continue;
        text->data[kept++] = (char)(c == '\r' ? '\n' : c);
    }
    text->data[kept] = '\0';
    text->size = kept;
    return true;
}
