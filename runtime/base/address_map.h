// Numbers by address, on the C heap. A zeroed map is empty.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const void *address;
    uint32_t number;
} AddressEntry;

typedef struct {
    AddressEntry *entries;
    uint32_t count, capacity;
} AddressMap;

bool address_map_find(const AddressMap *map, const void *address, uint32_t *number);
// The address must be new to it, and not NULL.
void address_map_add(AddressMap *map, const void *address, uint32_t number);
void address_map_free(AddressMap *map);
