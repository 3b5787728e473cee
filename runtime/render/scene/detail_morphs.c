#include "render/scene/detail_morphs.h"

#include "base/heap.h"

#include <stdlib.h>

typedef struct {
    Vec3 position;
    uint32_t vertex;
    uint32_t source; // 1 more than the original's vertex, or 0
} Taker;

static int by_position(const void *left, const void *right) {
    for (int axis = 0; axis < 3; axis++) {
        float a = vec3_axis(((const Taker *)left)->position, axis),
              b = vec3_axis(((const Taker *)right)->position, axis);
        if (a != b) return a < b ? -1 : 1;
    }
    return 0;
}

void model_take_deltas(Model *simple, const Model *original) {
    uint32_t count = simple->vertices.count;
    if (count == 0) return;
    Taker *takers = heap_alloc(count, sizeof *takers);
    for (uint32_t i = 0; i < count; i++)
        takers[i] = (Taker){simple->vertices.items[i].position, i, 0};
    qsort(takers, count, sizeof *takers, by_position);
    for (uint32_t i = 0; i < original->deltas.count; i++) {
        MorphDelta delta = original->deltas.items[i];
        Taker key = {original->vertices.items[delta.vertex].position, 0, delta.vertex + 1};
        Taker *taker = bsearch(&key, takers, count, sizeof *takers, by_position);
        while (taker && taker > takers && by_position(taker - 1, &key) == 0) taker--;
        for (; taker && taker < takers + count && by_position(taker, &key) == 0; taker++) {
            if (!taker->source) taker->source = key.source;
            delta.vertex = taker->vertex;
            if (taker->source == key.source) array_push(NULL, &simple->deltas, delta);
        }
    }
    free(takers);
}
