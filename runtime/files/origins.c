#include "files/origins.h"

#include "base/hash.h"
#include "base/heap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { COARSEST_CLOCK_SECONDS = 2, MOST_ORIGINS = 10000 };

static _Thread_local Origins *followed;

uint64_t host_stamp(const char *host_path) {
    struct stat status;
    if (stat(host_path, &status) != 0 ||
        llabs(time(NULL) - status.st_ctim.tv_sec) <= COARSEST_CLOCK_SECONDS)
        return 0;
    uint64_t stamp = hash_u64(hash_u64(HASH_START, status.st_ino), (uint64_t)status.st_size);
    return hash_value(hash_value(stamp, status.st_mtim), status.st_ctim) | 1;
}

static uint64_t stamp_of(const char *path) {
    char host[PATH_SIZE];
    return files_host(path, host) ? host_stamp(host) : 0;
}

static uint64_t hash_of(const Bytes *bytes) {
    return bytes ? hash_bytes(HASH_START, bytes->data, bytes->size) | 1 : 0;
}

Origins *origins_follow(Origins *origins) {
    Origins *before = followed;
    followed = origins;
    return before;
}

void origins_note(const char *path, const Bytes *bytes) {
    if (!followed || followed->count == MOST_ORIGINS) return;
    for (uint32_t i = 0; i < followed->count; i++) {
        if (strcmp(followed->items[i].path, path) == 0) return;
    }
    array_push(NULL, followed, (Origin){heap_string(path), hash_of(bytes), stamp_of(path)});
}

uint64_t origins_hash(const char *path) {
    Bytes bytes;
    Error missing;
    uint64_t hash = hash_of(files_read(path, &bytes, &missing) ? &bytes : NULL);
    free(bytes.data);
    return hash;
}

static bool origin_changed(Origin *origin) {
    uint64_t stamp = stamp_of(origin->path);
    if (stamp && stamp == origin->stamp) return false;
    uint64_t hash = origins_hash(origin->path);
    if (hash == origin->hash) origin->stamp = stamp;
    return hash != origin->hash;
}

bool origins_changed(Origins *origins) {
    Origins *outer = origins_follow(NULL);
    bool changed = false;
    for (uint32_t i = 0; !changed && i < origins->count; i++)
        changed = origin_changed(&origins->items[i]);
    origins_follow(outer);
    return changed;
}

void origins_free(Origins *origins) {
    if (followed == origins) followed = NULL;
    for (uint32_t i = 0; i < origins->count; i++) free(origins->items[i].path);
    array_free(NULL, origins);
    *origins = (Origins){0};
}
