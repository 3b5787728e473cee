#include "files/disk.h"

#include "base/hash.h"
#include "base/heap.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { COARSEST_CLOCK_SECONDS = 2 };

FileKind disk_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return FILE_MISSING;
    return S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_REGULAR;
}

bool disk_read(const char *path, Bytes *bytes, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return error_set(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode)) return error_set(error, "it is a folder");
    if (!S_ISREG(status.st_mode)) return error_set(error, "it is not an ordinary file");
    if ((uint64_t)status.st_size > LARGEST_FILE) return error_set(error, "it is larger than 1 GB");
    FILE *file = fopen(path, "rb");
    if (!file) return error_set(error, "%s", strerror(errno));
    *bytes = (Bytes){heap_alloc((size_t)status.st_size + 1, 1), (size_t)status.st_size};
    bool whole = fread(bytes->data, 1, bytes->size, file) == bytes->size;
    fclose(file);
    if (whole) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return error_set(error, "it ends early");
}

void disk_list(const char *folder, NameList *names) {
    DIR *directory = opendir(folder);
    if (!directory) return;
    for (struct dirent *entry; (entry = readdir(directory));)
        array_push(NULL, names, heap_string(entry->d_name));
    closedir(directory);
}

uint64_t disk_stamp(const char *host_path) {
    struct stat status;
    if (stat(host_path, &status) != 0 ||
        llabs(time(NULL) - status.st_ctim.tv_sec) <= COARSEST_CLOCK_SECONDS)
        return 0;
    uint64_t stamp = hash_u64(hash_u64(HASH_START, status.st_ino), (uint64_t)status.st_size);
    return hash_value(hash_value(stamp, status.st_mtim), status.st_ctim) | 1;
}
