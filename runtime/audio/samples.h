// What every stage of the mix shares. Nothing changes a gain at once, because a step is a click.
#pragma once

#include "math/maths.h"

enum { MIX_RATE = 48000, BLOCK_FRAMES = 128 };

// A gain goes from silence to full in about 5 ms.
#define GAIN_STEP (1.0f / 256)

// Left and right, where 1 is as loud as a device can play.
typedef struct {
    float frames[BLOCK_FRAMES][2];
} Block;

static inline float approach(float value, float target, float step) {
    return fabsf(target - value) <= step ? target : value + copysignf(step, target - value);
}

// The level `t` of the way from the second of four 16-bit samples to the third, on a Catmull-Rom
// curve.
static inline float sample_between(float a, float b, float c, float d, float t) {
    float bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a);
    return (b + 0.5f * t * (c - a + t * bend)) / 32768;
}
