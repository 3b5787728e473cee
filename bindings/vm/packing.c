#include "bindings/vm/packing.h"

enum { CHUNK = 16384 };

static size_t grains_in(size_t size) {
    return (size + PACKING_GRAIN - 1) / PACKING_GRAIN;
}

void *packing_take(Packing *packing, Arena *arena, size_t size) {
    void **list = &packing->free[grains_in(size) - 1], *block = *list;
    if (block) {
        *list = *(void **)block;
        return block;
    }
    size = grains_in(size) * PACKING_GRAIN;
    if (!packing->next || (size_t)(packing->end - packing->next) < size) {
        char *chunk = arena_resize(arena, NULL, 0, CHUNK);
        if (!chunk) return NULL;
        packing->next = chunk;
        packing->end = chunk + CHUNK;
    }
    packing->next += size;
    return packing->next - size;
}

void packing_give_back(Packing *packing, void *block, size_t size) {
    void **list = &packing->free[grains_in(size) - 1];
    *(void **)block = *list;
    *list = block;
}
