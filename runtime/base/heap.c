#include "base/heap.h"

#include "base/log.h"

#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (!block) log_fatal("the system is out of memory");
    return block;
}

void *heap_alloc(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *heap_alloc_aligned(size_t count, size_t size) {
    return memset(checked(aligned_alloc(size, count * size)), 0, count * size);
}

void *heap_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

void *heap_copy(const void *bytes, size_t size) {
    void *block = heap_resize(NULL, size);
    if (size) memcpy(block, bytes, size);
    return block;
}

char *heap_string(const char *text) {
    return heap_copy(text, strlen(text) + 1);
}
