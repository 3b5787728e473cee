// Cuts a level into compact pieces. Bullet silently truncates a large mesh, and is slow to take
// one.
#pragma once

#include "content/geometry.h"

// Bullet takes a piece of this size in about twice the time of an empty one.
enum { CHUNK_TRIANGLES = 256 };

// One that is too large is followed by its parts, and theirs, so a search can skip them together.
typedef struct {
    TriangleList triangles;
    Bounds bounds;
    uint32_t parts;
    bool submitted;
} Chunk;

// A zeroed set is empty.
typedef struct {
    Triangle *sorted;
    ARRAY(Chunk) chunks;
} ChunkSet;

ChunkSet chunks_build(TriangleList triangles);
void chunks_free(ChunkSet *set);
