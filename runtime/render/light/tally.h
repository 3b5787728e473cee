// A lightmap with pools of light added to it. The sums are whole numbers, so taking a pool away
// leaves exactly what was there before.
#pragma once

#include "render/light/pool.h"

// A zeroed one has had nothing added.
typedef struct {
    int32_t (*sums)[3];  // by cell
    uint8_t (*cells)[4]; // as they are to be drawn
    uint8_t *stale;      // by cell: its sums have changed since it was encoded
    IndexArray touched;  // those cells
    bool *changed;       // by row of LIGHTMAP_WIDTH cells; whoever uploads them clears it
    uint32_t rows;
} LightTally;

void tally_free(LightTally *tally);

// `sign` is 1 to add the pool, and -1 to take it away again.
void tally_add(LightTally *tally, const Lightmap *lightmap, const ShareArray *shares, Vec3 color,
               int sign);
// Brings `cells` and `changed` up to date.
void tally_encode(LightTally *tally, const Lightmap *lightmap);
