#include "sim/movement/doors.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/actor/actor.h"
#include "sim/movement/passages.h"
#include "sim/movement/replanning.h"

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
    const Motion *motion = motion_at(world, slot);
    world->doors_stale |= !motion->owns_passage && is_door(world, slot) != motion->shut;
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

static bool is_claimed(const Door *door) {
    return door->shut || door->kind != DOOR_PLAIN;
}

// Gives whether no other actor had claimed its outline. Of two, the harder to pass counts.
static bool claim(World *world, DoorTable table, Door door) {
    uint32_t *number = entry_for(world, table, &door.footprint);
    if (!*number) {
        array_push(world->arena, &world->doors, (Door){.footprint = door.footprint});
        *number = world->doors.count;
    }
    Door *known = &world->doors.items[*number - 1];
    bool first = !is_claimed(known);
    if (!known->shut || (door.shut && known->kind == DOOR_OPENABLE)) *known = door;
    return first;
}

static DoorTable unclaim_doors(World *world) {
    uint32_t most = world->doors.count + world->door_count;
    for (uint32_t i = 0; i < world->passages.count; i++)
        most += 1 + world->passages.items[i].props.stop_count;
    DoorTable table = {heap_alloc(2 * most + 1, sizeof *table.numbers), 2 * most + 1};
    for (uint32_t i = 0; i < world->doors.count; i++) {
        Door *door = &world->doors.items[i];
        *door = (Door){.footprint = door->footprint};
        *entry_for(world, table, &door->footprint) = i + 1;
    }
    return table;
}

// Gives how many outlines are claimed.
static uint32_t claim_doors(World *world) {
    DoorTable table = unclaim_doors(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        Motion *motion = motion_at(world, slot);
        if (motion->owns_passage) continue;
        motion->shut = is_door(world, slot);
        if (motion->shut)
            count +=
                claim(world, table, (Door){actor_footprint(actor_at(world, slot)), .shut = true});
    }
    for (uint32_t i = 0; i < world->passages.count; i++) {
        Door doors[MOST_STOPS];
        for (uint32_t k = 0, made = passages_doors(&world->passages.items[i], doors); k < made; k++)
            count += claim(world, table, doors[k]);
    }
    free(table.numbers);
    return count;
}

static void forget_old_doors(World *world, uint32_t claimed) {
    uint32_t spare = world->doors.count - claimed, kept = 0;
    if (claimed > world->most_doors) world->most_doors = claimed;
    for (uint32_t i = 0; i < world->doors.count; i++) {
        if (is_claimed(&world->doors.items[i]) ||
            spare-- <= world->most_doors - claimed + SPARE_OUTLINES)
            world->doors.items[kept++] = world->doors.items[i];
    }
    world->doors.count = kept;
}

void doors_update(World *world) {
    if (!world->doors_stale) return;
    passages_notice(world);
    world->doors_stale = false;
    if (world->doors.count == 0) world->most_doors = 0;
    forget_old_doors(world, claim_doors(world));
    replanning_set_doors(world);
}

void doors_step(World *world) {
    if (!world->doors_stale) passages_notice(world);
    doors_update(world);
    replanning_step(world);
}
