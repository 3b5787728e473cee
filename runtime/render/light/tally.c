#include "render/light/tally.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#define STEPS 16384.0f // in a light of 1

void tally_free(LightTally *tally) {
    free(tally->sums);
    free(tally->cells);
    free(tally->stale);
    free(tally->changed);
    array_free(NULL, &tally->touched);
    *tally = (LightTally){0};
}

static void allocate(LightTally *tally, const Lightmap *lightmap) {
    uint32_t count = lightmap_cell_count(lightmap);
    tally->rows = (count + LIGHTMAP_WIDTH - 1) / LIGHTMAP_WIDTH;
    tally->sums = heap_alloc(count, sizeof *tally->sums);
    tally->cells = heap_alloc(count, sizeof *tally->cells);
    tally->stale = heap_alloc(count, sizeof *tally->stale);
    tally->changed = heap_alloc(tally->rows, sizeof *tally->changed);
    memcpy(tally->cells, lightmap->cells, count * sizeof *tally->cells);
}

void tally_add(LightTally *tally, const Lightmap *lightmap, const ShareArray *shares, Vec3 color,
               int sign) {
    if (shares->count && !tally->sums) allocate(tally, lightmap);
    const float parts[3] = {color.x * STEPS, color.y * STEPS, color.z * STEPS};
    for (uint32_t i = 0; i < shares->count; i++) {
        Share share = shares->items[i];
        for (int k = 0; k < 3; k++)
            tally->sums[share.cell][k] += sign * (int32_t)(share.amount * parts[k]);
        if (!tally->stale[share.cell]) array_push(NULL, &tally->touched, share.cell);
        tally->stale[share.cell] = 1;
    }
}

static uint8_t with_sum(uint8_t baked, int32_t sum) {
    if (sum == 0) return baked;
    // The bake may have rounded up, which must not be left to glow in a shadow.
    float root = maxf((float)baked - (sum < 0 ? 0.6f : 0), 0) / 255;
    return lightmap_encode(BRIGHTEST_TEXEL * root * root + (float)sum / STEPS);
}

void tally_encode(LightTally *tally, const Lightmap *lightmap) {
    for (uint32_t i = 0; i < tally->touched.count; i++) {
        uint32_t cell = tally->touched.items[i];
        for (int k = 0; k < 3; k++)
            tally->cells[cell][k] = with_sum(lightmap->cells[cell][k], tally->sums[cell][k]);
        tally->stale[cell] = 0;
        tally->changed[cell / LIGHTMAP_WIDTH] = true;
    }
    tally->touched.count = 0;
}
