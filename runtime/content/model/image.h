// Pictures in memory: 8-bit RGBA, top row first.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_COUNT } Wrap;

// How an image is drawn. A zeroed one is smooth, and repeats.
typedef struct {
    bool blocky; // up close its pixels are squares, and not blurred
    Wrap across, down;
} Sampler;

// Release `pixels` with `free`.
typedef struct {
    uint8_t *pixels;
    int width, height;
    Sampler sampler;
} Image;

static inline bool sampler_equal(Sampler a, Sampler b) {
    return a.blocky == b.blocky && a.across == b.across && a.down == b.down;
}

static inline uint64_t image_pixels(const Image *image) {
    return (uint64_t)image->width * (uint64_t)image->height;
}

// PNG, JPEG, WebP, TGA or BMP, at most 16,384 pixels a side and as many in all as 8,192 squared.
// `name` is for the error. Measuring decodes nothing, and leaves `pixels` NULL.
bool image_measure(const char *name, const void *bytes, size_t size, Image *image, Error *error);
bool image_decode(const char *name, const void *bytes, size_t size, Image *image, Error *error);
bool image_write_png(const Image *image, const char *host_path, Error *error);

bool image_equal(const Image *a, const Image *b);

// Stands in for a texture that cannot be read.
Image image_checkerboard(void);
