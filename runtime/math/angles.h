// The two sums behind every turn of every walker. They are within a few roundings of the C
// library's, take no branch, and give the same bits on any processor.
#pragma once

#include "math/maths.h"

// As `vec3_yaw`, for a direction that is not zero.
static inline float yaw_of(float x, float z) {
    float across = fabsf(x), along = fabsf(z), low = minf(across, along),
          high = maxf(across, along);
    // The series converges quickly only for a small tangent, so measure from the nearer of 0
    // and 45.
    float from = (float)(low > 0.41421356f * high);
    float t = (low - from * high) / (high + from * low), s = t * t, fourth = s * s;
    // Its last term stands for all the rest.
    float series =
        (1 - s * (1 / 3.0f)) +
        fourth * ((1 / 5.0f - s * (1 / 7.0f)) +
                  fourth * ((1 / 9.0f - s * (1 / 11.0f)) + fourth * (1 / 13.0f - s * (1 / 17.0f))));
    float angle = 45 * from + degrees(t * series);
    angle = fabsf(90 * (float)(across > along) - angle);
    return copysignf(fabsf(180 * (float)(z < 0) - angle), x);
}

// Of an angle from -90 to 90.
static inline float sine_of(float angle) {
    double x = angle * (PI / 180), s = x * x, fourth = s * s;
    double tail = (1 / 362880.0 - s * (1 / 39916800.0)) + fourth * (1 / 6227020800.0);
    return (float)(x * ((1 - s * (1 / 6.0)) +
                        fourth * ((1 / 120.0 - s * (1 / 5040.0)) + fourth * tail)));
}

// As `quat_from_yaw`, for a yaw from -180 to 180.
static inline Quat turn_of(float yaw) {
    return (Quat){0, sine_of(yaw / 2), 0, sine_of(90 - fabsf(yaw) / 2)};
}
