#include "render/noise.h"

#include "base/heap.h"
#include "math/maths.h"

#include <stb_perlin.h>

uint16_t *noise_create(void) {
    uint16_t *texels = heap_alloc((size_t)NOISE_SIZE * NOISE_SIZE, sizeof *texels);
    for (int y = 0; y < NOISE_SIZE; y++) {
        for (int x = 0; x < NOISE_SIZE; x++) {
            float sum = 0.5f, weight = 0.42f;
            for (int cells = 8; cells <= 64; cells *= 2) {
                float step = (float)cells / NOISE_SIZE;
                sum += weight * stb_perlin_noise3((float)x * step, (float)y * step,
                                                  (float)cells + 0.5f, cells, cells, 0);
                weight *= 0.48f;
            }
            texels[y * NOISE_SIZE + x] = (uint16_t)(65535 * clampf(sum, 0, 1));
        }
    }
    return texels;
}
