// The air in one square tile of a level, as the stretches between floor and ceiling in each column.
#pragma once

#include "collide/bvh/bvh.h"

enum { TILE_COLUMNS = 64 }; // along each side
#define COLUMN_WIDTH 0.25f
#define NARROWEST_GAP 0.3f // from floor to ceiling; anything less is solid
#define SKY 1e6f           // the ceiling where there is none, and less than zero the floor

typedef struct {
    float floor, ceiling;
} Span;

typedef struct {
    uint32_t first[TILE_COLUMNS * TILE_COLUMNS + 1]; // by column, row after row along X
    ARRAY(Span) spans;                               // of each column, from the lowest up
} SpanField;

// Fills a zeroed field. A triangle makes solid every column that it touches, so no wall is too thin
// to count. There is no air beyond `level`, or underneath it.
void spans_find(SpanField *field, const Bvh *bvh, Bounds level, Vec3 corner);
