#include "sim/movement/doors.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/actor/actor.h"

#include <stdlib.h>

// An open door's outline stays cut into the navmesh, so that shutting it again needs no bake. There
// is room for every door of the level to be open, and for this many more.
enum { SPARE_OUTLINES = 64 };

static bool is_door(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!actor->traits.blocks_nav) return false;
    if (actor->traits.movement == MOVEMENT_BODY) return motion_at(world, slot)->resting;
    return actor->traits.movement == MOVEMENT_NONE && !motion_at(world, slot)->turning;
}

void doors_notice(World *world, uint32_t slot) {
    world->doors_stale |= is_door(world, slot) != motion_at(world, slot)->shut;
}

// A hash table of 1 more than each door's index.
typedef struct {
    uint32_t *numbers, size;
} DoorTable;

static uint32_t *entry_for(const World *world, DoorTable table, const Footprint *footprint) {
    uint32_t at = (uint32_t)hash_value(HASH_START, *footprint) % table.size;
    while (table.numbers[at] &&
           !footprint_equal(&world->doors.items[table.numbers[at] - 1].footprint, footprint))
        at = (at + 1) % table.size;
    return &table.numbers[at];
}

// Gives how many are shut.
static uint32_t shut_doors(World *world) {
    DoorTable table = {.size = 2 * (world->doors.count + world->door_count) + 1};
    table.numbers = heap_alloc(table.size, sizeof *table.numbers);
    for (uint32_t i = 0; i < world->doors.count; i++) {
        world->doors.items[i].shut = false;
        *entry_for(world, table, &world->doors.items[i].footprint) = i + 1;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        motion_at(world, slot)->shut = is_door(world, slot);
        if (!motion_at(world, slot)->shut) continue;
        Footprint footprint = actor_footprint(actor_at(world, slot));
        uint32_t *number = entry_for(world, table, &footprint);
        if (!*number) {
            array_push(world->arena, &world->doors, (Door){footprint, false});
            *number = world->doors.count;
        }
        count += !world->doors.items[*number - 1].shut;
        world->doors.items[*number - 1].shut = true;
    }
    free(table.numbers);
    return count;
}

static void forget_old_doors(World *world, uint32_t shut) {
    uint32_t open = world->doors.count - shut, kept = 0;
    if (shut > world->most_doors) world->most_doors = shut;
    for (uint32_t i = 0; i < world->doors.count; i++) {
        if (world->doors.items[i].shut || open-- <= world->most_doors - shut + SPARE_OUTLINES)
            world->doors.items[kept++] = world->doors.items[i];
    }
    world->doors.count = kept;
}

void doors_update(World *world) {
    if (!world->doors_stale) return;
    world->doors_stale = false;
    if (world->doors.count == 0) world->most_doors = 0;
    forget_old_doors(world, shut_doors(world));
    if (!level_set_doors(world_level(world), (DoorList){world->doors.items, world->doors.count}))
        return;
    for (uint32_t slot = 0; slot < world->motions.count; slot++)
        motion_at(world, slot)->mesh = NULL;
}
