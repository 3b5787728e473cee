#include "base/address_map.h"

#include "base/heap.h"

#include <stdlib.h>

enum { LEAST_CAPACITY = 64 };

// Where it is, or the gap where it would go. At least half of the entries are gaps.
static AddressEntry *entry_for(const AddressMap *map, const void *address) {
    uint32_t at = (uint32_t)((uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; at++) {
        AddressEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->address || entry->address == address) return entry;
    }
}

bool address_map_find(const AddressMap *map, const void *address, uint32_t *number) {
    const AddressEntry *entry = map->count ? entry_for(map, address) : NULL;
    if (!entry || !entry->address) return false;
    *number = entry->number;
    return true;
}

static void grow(AddressMap *map) {
    AddressMap old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : LEAST_CAPACITY;
    map->entries = heap_alloc(map->capacity, sizeof *map->entries);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].address) *entry_for(map, old.entries[i].address) = old.entries[i];
    }
    free(old.entries);
}

void address_map_add(AddressMap *map, const void *address, uint32_t number) {
    if (2 * ++map->count > map->capacity) grow(map);
    *entry_for(map, address) = (AddressEntry){address, number};
}

void address_map_free(AddressMap *map) {
    free(map->entries);
    *map = (AddressMap){0};
}
