#include "files/origins.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ORIGINS = 10000 };

static _Thread_local Origins *followed;

Origins *origins_follow(Origins *origins) {
    Origins *before = followed;
    followed = origins;
    return before;
}

bool origins_want(const char *path) {
    if (!followed || followed->count == MOST_ORIGINS) return false;
    for (uint32_t i = 0; i < followed->count; i++) {
        if (strcmp(followed->items[i].path, path) == 0) return false;
    }
    return true;
}

void origins_add(const char *path, uint64_t hash, uint64_t stamp) {
    array_push(NULL, followed, (Origin){heap_string(path), hash, stamp});
}

void origins_free(Origins *origins) {
    if (followed == origins) followed = NULL;
    for (uint32_t i = 0; i < origins->count; i++) free(origins->items[i].path);
    array_free(NULL, origins);
    *origins = (Origins){0};
}
