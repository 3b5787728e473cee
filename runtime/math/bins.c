#include "math/bins.h"

#include <string.h>

void bins_begin(Bins *bins, uint32_t expected, float square) {
    bins->per_metre = 1 / square;
    bins->side = 4;
    while (bins->side * bins->side < expected + expected / 2) bins->side *= 2;
    bins->entries.count = 0;
}

void bins_add_wide(Bins *bins, uint32_t item, Vec3 center, float reach) {
    BinPatch patch = bins_patch(bins, center, reach);
    for (uint32_t z = patch.z; z < patch.z + patch.rows; z++) {
        for (uint32_t x = patch.x; x < patch.x + patch.columns; x++)
            array_push(NULL, &bins->entries, (BinEntry){bins_at(bins, x, z), item});
    }
}

// A counting sort. Each bin's count is kept two places on, and its cursor one, which leaves its
// start in its own.
void bins_sort(Bins *bins) {
    uint32_t size = bins->side * bins->side + 2, count = bins->entries.count;
    array_resize(NULL, &bins->starts, size);
    array_resize(NULL, &bins->items, count);
    uint32_t *starts = memset(bins->starts.items, 0, size * sizeof *starts);
    const BinEntry *entries = bins->entries.items;
    for (uint32_t i = 0; i < count; i++) starts[entries[i].bin + 2]++;
    for (uint32_t i = 0, total = 0; i < size; i++) starts[i] = total += starts[i];
    for (uint32_t i = 0; i < count; i++)
        bins->items.items[starts[entries[i].bin + 1]++] = entries[i].item;
}

void bins_free(Bins *bins) {
    array_free(NULL, &bins->entries);
    array_free(NULL, &bins->starts);
    array_free(NULL, &bins->items);
}
