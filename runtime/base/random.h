// A seeded stream of random numbers (SplitMix64). Its whole state is one word.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// From 0 up to, but not including, 1.
static inline double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) / (double)(UINT64_C(1) << 53);
}

static inline float random_between(Random *random, float low, float high) {
    return low + (float)random_unit(random) * (high - low);
}

// From 0 to `most` inclusive, without bias.
static inline uint64_t random_up_to(Random *random, uint64_t most) {
    uint64_t mask = UINT64_MAX >> __builtin_clzll(most | 1);
    for (;;) {
        uint64_t value = random_bits(random) & mask;
        if (value <= most) return value;
    }
}
