#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>

void *pages_reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    char *room = mmap(NULL, size, PROT_NONE, flags, -1, 0);
    if (room == MAP_FAILED) return NULL;
    munmap(room, size);
    // Lua hashes an object by the low 32 bits of its address, so we ask for the same in each
    // process.
    void *pages =
        mmap(room - (uint32_t)(uintptr_t)room, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void pages_enlarge(void *pages, size_t size, size_t touched) {
    enum { COLLAPSE = 25 }; // MADV_COLLAPSE, which is in Linux from 6.1, and not in older headers
    madvise(pages, size, MADV_HUGEPAGE);
    madvise(pages, touched, COLLAPSE);
}

void pages_release(void *pages, size_t size) {
    munmap(pages, size);
}
