// A fast 64-bit hash for cache keys, checksums and comparing two runs. It is not cryptographic.
// Its results must never change: they seed each mod, and are stored in saves, recordings and zips.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_u64(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0xbf58476d1ce4e5b9) + HASH_START;
    hash = (hash ^ (hash >> 30)) * UINT64_C(0x94d049bb133111eb);
    return hash ^ (hash >> 31);
}

// Not for structs with padding.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < 8 ? size - at : 8);
        hash = hash_u64(hash, word);
    }
    return hash_u64(hash, size);
}

#define hash_value(hash, lvalue) hash_bytes(hash, &(lvalue), sizeof(lvalue))
