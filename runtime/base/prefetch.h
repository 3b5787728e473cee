// Asks the processor for memory before it is needed. That changes nothing, and any address will do.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

// GCC drops a call to a function that only prefetches, unless it has been inlined first.
#define PREFETCHER static inline __attribute__((always_inline))

// For what starts where a line does. `size` should be a constant.
PREFETCHER void prefetch_lines(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)start + at));
}

// For what may start anywhere.
PREFETCHER void prefetch_bytes(const void *start, size_t size) {
    prefetch_lines(start, size);
    __builtin_prefetch((const void *)((uintptr_t)start + size - 1));
}
