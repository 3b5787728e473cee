// Cuts a level into compact pieces. Bullet silently truncates a large mesh, and is slow to take
// one.
#pragma once

#include "content/geometry.h"

// Three vertices each stay under Bullet's smallest limit, which is 8,192.
enum { CHUNK_TRIANGLES = 2048 };

typedef struct {
    TriangleList triangles;
    Bounds bounds;
    bool submitted;
} Chunk;

// A zeroed set is empty.
typedef struct {
    Triangle *sorted;
    ARRAY(Chunk) chunks;
} ChunkSet;

ChunkSet chunks_build(TriangleList triangles);
void chunks_free(ChunkSet *set);
