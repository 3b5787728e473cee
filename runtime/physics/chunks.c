#include "physics/chunks.h"

#include "base/heap.h"

#include <stdlib.h>

static Vec3 middle_of(const Triangle *triangle) {
    return bounds_center(triangle_bounds(triangle));
}

// Moves the triangles in the lower half of the longest axis to the front, and counts them.
static uint32_t partition(Triangle *triangles, uint32_t count) {
    Bounds middles = bounds_empty();
    for (uint32_t i = 0; i < count; i++) middles = bounds_with(middles, middle_of(&triangles[i]));
    Vec3 size = vec3_sub(middles.max, middles.min);
    int axis = size.x >= maxf(size.y, size.z) ? 0 : 2 - (size.y >= size.z);
    float split = vec3_axis(bounds_center(middles), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_axis(middle_of(&triangles[i]), axis) >= split) continue;
        Triangle moved = triangles[i];
        triangles[i] = triangles[low];
        triangles[low++] = moved;
    }
    return low > 0 && low < count ? low : count / 2;
}

static Bounds split(ChunkSet *set, Triangle *triangles, uint32_t count) {
    uint32_t index = set->chunks.count;
    array_push(NULL, &set->chunks, (Chunk){0});
    Bounds bounds = bounds_empty();
    if (count > CHUNK_TRIANGLES) {
        uint32_t low = partition(triangles, count);
        bounds = split(set, triangles, low);
        bounds = bounds_union(bounds, split(set, triangles + low, count - low));
    } else {
        for (uint32_t i = 0; i < count; i++)
            bounds = bounds_union(bounds, triangle_bounds(&triangles[i]));
    }
    set->chunks.items[index] = (Chunk){
        .triangles = {triangles, count}, .bounds = bounds, .parts = set->chunks.count - index - 1};
    return bounds;
}

ChunkSet chunks_build(TriangleList triangles) {
    ChunkSet set = {.sorted = heap_copy(triangles.items, triangles.count * sizeof(Triangle))};
    if (triangles.count) split(&set, set.sorted, triangles.count);
    return set;
}

void chunks_free(ChunkSet *set) {
    free(set->sorted);
    array_free(NULL, &set->chunks);
    set->sorted = NULL;
}
