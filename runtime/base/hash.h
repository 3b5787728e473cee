// A fast 64-bit hash for cache keys, checksums and comparing two runs. It is not cryptographic.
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

// FNV-1a, for what is kept in a file's format. The others here are free to change.
static inline uint64_t hash_lasting(const char *bytes, size_t size) {
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    return sum;
}

#define hash_value(hash, lvalue) hash_bytes(hash, &(lvalue), sizeof(lvalue))
