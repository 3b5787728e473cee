// Tests of a ray against all the lanes of a node or a leaf, in plain C and with AVX2. Each gives a
// bit for every lane that may be hit. They only save work: a test may pass too much but never too
// little, so the two kinds need not round alike.
#pragma once

#include "collide/bvh/tree.h"
#include "collide/line.h"

typedef int32_t Int4 __attribute__((vector_size(16)));

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

// The ray as a box wants it, by axis. It meets a plane at `plane * inverse - shift`, counted in
// shares of its length, as `reach` and `enters` are too. That spares waiting for a square root.
typedef struct {
    Lanes inverse[3], near_shift[3], far_shift[3];
    size_t near_at[3], far_at[3]; // in bytes: where the planes are that it meets first and last
} Slabs;

// Beside the lanes' bits: `line_meets` would find a hit in one of them, well between the line's
// ends.
enum { SURE_HIT = 1 << LANES };

typedef const float Planes[2][3][LANES];

typedef struct {
    // Also gives where the ray enters each box.
    unsigned (*boxes)(const Slabs *slabs, Planes planes, float reach, float enters[LANES]);
    // May add SURE_HIT.
    unsigned (*triangles)(const Line *line, const Leaf *leaf);
    bool swept; // the ray has a radius
} LaneTests;

static inline void fill_lanes(Lanes *lanes, float x) {
    *lanes = (Lanes){x, x, x, x, x, x, x, x};
}

// Boxes count as larger by `margin`. The inverses are kept finite, so that no product is NaN.
static inline void slabs_prepare(Slabs *slabs, const Line *line, float margin) {
    const Int4 steepest = (Int4)(Float4){1e20f, 1e20f, 1e20f, 1e20f};
    Int4 exact = (Int4)line->inverse, sign = exact & INT32_MIN;
    Int4 steep = (exact ^ sign) > steepest;
    Float4 inverse = (Float4)((exact & ~steep) | ((steepest | sign) & steep));
    Float4 ahead = (Float4)((Int4)(Float4){margin, margin, margin, margin} | sign);
    Float4 origin = float4_of(line->origin);
    Float4 near_shift = (origin + ahead) * inverse, far_shift = (origin - ahead) * inverse;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        size_t backwards = signbit(vec3_axis(line->span, axis)) != 0;
        fill_lanes(&slabs->inverse[axis], inverse[axis]);
        fill_lanes(&slabs->near_shift[axis], near_shift[axis]);
        fill_lanes(&slabs->far_shift[axis], far_shift[axis]);
        slabs->near_at[axis] = (3 * backwards + axis) * sizeof(Lanes);
        slabs->far_at[axis] = (3 - 3 * backwards + axis) * sizeof(Lanes);
    }
}

static inline const float *planes_at(Planes planes, size_t bytes) {
    return (const float *)((const char *)planes + bytes);
}

static inline unsigned plain_boxes(const Slabs *s, Planes planes, float reach,
                                   float enters[LANES]) {
    float near[LANES], far[LANES];
    for (int lane = 0; lane < LANES; lane++) near[lane] = 0, far[lane] = reach;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const float *first = planes_at(planes, s->near_at[axis]);
        const float *last = planes_at(planes, s->far_at[axis]);
        for (int lane = 0; lane < LANES; lane++) {
            near[lane] =
                maxf(near[lane], first[lane] * s->inverse[axis][lane] - s->near_shift[axis][lane]);
            far[lane] =
                minf(far[lane], last[lane] * s->inverse[axis][lane] - s->far_shift[axis][lane]);
        }
    }
    unsigned passed = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) {
        enters[lane] = near[lane];
        passed |= (unsigned)(near[lane] <= far[lane]) << lane;
    }
    return passed;
}

// As `line_meets` begins, but in floats: rounding can make a side 0, but cannot change its sign.
static inline unsigned plain_triangles(const Line *line, const Leaf *leaf) {
    float x[3][LANES], y[3][LANES];
    for (int corner = 0; corner < 3; corner++) {
        const float(*at)[LANES] = leaf->corners[corner];
        for (int lane = 0; lane < LANES; lane++) {
            float along = at[line->along][lane] - line->origin_along;
            x[corner][lane] =
                at[line->across][lane] - line->origin_across - line->shear_across * along;
            y[corner][lane] = at[line->up][lane] - line->origin_up - line->shear_up * along;
        }
    }
    int inside[LANES];
    for (int i = 0; i < LANES; i++) {
        float u = x[1][i] * y[2][i] - y[1][i] * x[2][i], v = x[2][i] * y[0][i] - y[2][i] * x[0][i],
              w = x[0][i] * y[1][i] - y[0][i] * x[1][i];
        inside[i] = (int)(minf(minf(u, v), w) >= 0) | (int)(maxf(maxf(u, v), w) <= 0);
    }
    unsigned passed = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) passed |= (unsigned)inside[lane] << lane;
    return passed;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma,bmi")))

static inline bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi");
}

AVX2 static inline __m256 avx2_least(__m256 a, __m256 b, __m256 c) {
    return _mm256_min_ps(_mm256_min_ps(a, b), c);
}

AVX2 static inline __m256 avx2_most(__m256 a, __m256 b, __m256 c) {
    return _mm256_max_ps(_mm256_max_ps(a, b), c);
}

AVX2 static inline __m256 avx2_meet(const float plane[LANES], __m256 inverse, __m256 shift) {
    return _mm256_fmsub_ps(_mm256_loadu_ps(plane), inverse, shift);
}

AVX2 static inline unsigned avx2_boxes(const Slabs *s, Planes planes, float reach,
                                       float enters[LANES]) {
    __m256 near[3], far[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        near[axis] =
            avx2_meet(planes_at(planes, s->near_at[axis]), s->inverse[axis], s->near_shift[axis]);
        far[axis] =
            avx2_meet(planes_at(planes, s->far_at[axis]), s->inverse[axis], s->far_shift[axis]);
    }
    __m256 enter =
        _mm256_max_ps(_mm256_max_ps(near[0], near[1]), _mm256_max_ps(near[2], _mm256_setzero_ps()));
    __m256 leave =
        _mm256_min_ps(_mm256_min_ps(far[0], far[1]), _mm256_min_ps(far[2], _mm256_set1_ps(reach)));
    _mm256_storeu_ps(enters, enter);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(enter, leave, _CMP_LE_OQ));
}

// It must not fuse: the corners have to be sheared to the very numbers that `line_shear` gives.
AVX2 static inline unsigned avx2_triangles(const Line *line, const Leaf *leaf) {
    __m256 x[3], y[3], z[3];
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        const float(*at)[LANES] = leaf->corners[corner];
        __m256 along = _mm256_loadu_ps(at[line->along]) - line->origin_along;
        x[corner] =
            _mm256_loadu_ps(at[line->across]) - line->origin_across - line->shear_across * along;
        y[corner] = _mm256_loadu_ps(at[line->up]) - line->origin_up - line->shear_up * along;
        z[corner] = along * line->stretch;
    }
    __m256 u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0],
           w = x[0] * y[1] - y[0] * x[1];
    __m256 least = avx2_least(u, v, w), most = avx2_most(u, v, w);
    __v8si sure = ((least > 0) | (most < 0)) & (avx2_least(z[0], z[1], z[2]) > 1e-3f) &
                  (avx2_most(z[0], z[1], z[2]) < 0.999f * line->length - 1e-3f);
    unsigned lanes = (unsigned)_mm256_movemask_ps((__m256)((least >= 0) | (most <= 0)));
    return lanes | (_mm256_movemask_ps((__m256)sure) ? SURE_HIT : 0);
}
#endif
