// Several floats at once: four, or eight in a file that defines WIDE_LANES and is compiled for
// AVX2. Each operation rounds as it would on one float, on any processor.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(WIDE_LANES) && defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define LANE_CALL(name) _mm256_##name##_ps
#elif defined(__SSE__)
#include <xmmintrin.h>
#define LANES 4
#define LANE_CALL(name) _mm_##name##_ps
#else
#define LANES 4
#endif

typedef float Lanes __attribute__((vector_size(4 * LANES)));
// Comparing gives these: each is 0, or has every bit set.
typedef int32_t LaneMask __attribute__((vector_size(4 * LANES)));

static inline Lanes lanes_all(float value) {
    return value - (Lanes){0};
}

static inline LaneMask lanes_numbered(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    LaneMask lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

static inline Lanes lanes_load(const void *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(void *to, Lanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

// 0 in the other lanes.
static inline Lanes lanes_where(LaneMask mask, Lanes lanes) {
    return (Lanes)(mask & (LaneMask)lanes);
}

static inline Lanes lanes_choose(LaneMask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (LaneMask)yes) | (~mask & (LaneMask)no));
}

static inline Lanes lanes_abs(Lanes lanes) {
    return (Lanes)((LaneMask)lanes & INT32_MAX);
}

// Four floats that follow each other in memory, from a different place for each lane.
typedef struct {
    Lanes first, second, third, fourth;
} LaneQuads;

#ifdef LANE_CALL

static inline Lanes lanes_min(Lanes a, Lanes b) {
    return LANE_CALL(min)(a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
    return LANE_CALL(max)(a, b);
}

static inline Lanes lanes_sqrt(Lanes lanes) {
    return LANE_CALL(sqrt)(lanes);
}

// A bit for each lane, the first lowest.
static inline unsigned lanes_bits(LaneMask mask) {
    return (unsigned)LANE_CALL(movemask)((Lanes)mask);
}

static inline Lanes lanes_row(const float *const places[LANES], int row, int offset) {
#if LANES == 8
    return _mm256_loadu2_m128(places[row + 4] + offset, places[row] + offset);
#else
    return lanes_load(places[row] + offset);
#endif
}

static inline LaneQuads lanes_gather(const float *const places[LANES], int offset) {
    Lanes a = lanes_row(places, 0, offset), b = lanes_row(places, 1, offset),
          c = lanes_row(places, 2, offset), d = lanes_row(places, 3, offset);
    Lanes low_ab = LANE_CALL(unpacklo)(a, b), high_ab = LANE_CALL(unpackhi)(a, b),
          low_cd = LANE_CALL(unpacklo)(c, d), high_cd = LANE_CALL(unpackhi)(c, d);
    return (LaneQuads){
        LANE_CALL(shuffle)(low_ab, low_cd, 0x44), LANE_CALL(shuffle)(low_ab, low_cd, 0xee),
        LANE_CALL(shuffle)(high_ab, high_cd, 0x44), LANE_CALL(shuffle)(high_ab, high_cd, 0xee)};
}

#else

static inline Lanes lanes_min(Lanes a, Lanes b) {
    return lanes_choose(a < b, a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
    return lanes_choose(a > b, a, b);
}

static inline Lanes lanes_sqrt(Lanes lanes) {
    return (Lanes){sqrtf(lanes[0]), sqrtf(lanes[1]), sqrtf(lanes[2]), sqrtf(lanes[3])};
}

static inline unsigned lanes_bits(LaneMask mask) {
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

static inline LaneQuads lanes_gather(const float *const places[LANES], int offset) {
    Lanes a = lanes_load(places[0] + offset), b = lanes_load(places[1] + offset),
          c = lanes_load(places[2] + offset), d = lanes_load(places[3] + offset);
    return (LaneQuads){{a[0], b[0], c[0], d[0]},
                       {a[1], b[1], c[1], d[1]},
                       {a[2], b[2], c[2], d[2]},
                       {a[3], b[3], c[3], d[3]}};
}

#endif
