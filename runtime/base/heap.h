// The C heap, for what is not world state: assets, caches and the view. These never return NULL.
#pragma once

#include <stddef.h>

// Zeroed. Release with `free`.
void *heap_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
// Each item lies at a multiple of its size, which is a power of two.
void *heap_alloc_aligned(size_t count, size_t size);
void *heap_resize(void *block, size_t size) __attribute__((returns_nonnull));
void *heap_copy(const void *bytes, size_t size) __attribute__((returns_nonnull));
char *heap_string(const char *text) __attribute__((returns_nonnull));
