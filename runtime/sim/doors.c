#include "sim/doors.h"

#include "sim/actor.h"
#include "sim/world.h"

// An open door's outline stays cut into the navmesh, so that shutting it again needs no bake.
enum { MOST_OPEN = 64 };

static bool is_door(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (!actor->traits.blocks_nav) return false;
    if (actor->traits.movement == MOVEMENT_BODY) return motion_at(world, slot)->resting;
    return actor->traits.movement == MOVEMENT_NONE && !motion_at(world, slot)->turning;
}

static void shut(World *world, Footprint footprint) {
    for (uint32_t i = 0; i < world->doors.count; i++) {
        if (!footprint_equal(&world->doors.items[i].footprint, &footprint)) continue;
        world->doors.items[i].shut = true;
        return;
    }
    array_push(world->arena, &world->doors, (Door){footprint, true});
}

static void forget_old_doors(World *world) {
    uint32_t open = 0, kept = 0;
    for (uint32_t i = 0; i < world->doors.count; i++) open += !world->doors.items[i].shut;
    for (uint32_t i = 0; i < world->doors.count; i++) {
        if (world->doors.items[i].shut || open-- <= MOST_OPEN)
            world->doors.items[kept++] = world->doors.items[i];
    }
    world->doors.count = kept;
}

void doors_update(World *world) {
    if (!world->doors_stale) return;
    world->doors_stale = false;
    for (uint32_t i = 0; i < world->doors.count; i++) world->doors.items[i].shut = false;
    for (uint32_t i = 0; world->door_count && i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (is_door(world, slot)) shut(world, actor_footprint(actor_at(world, slot)));
    }
    forget_old_doors(world);
    if (!level_set_doors(world_level(world), (DoorList){world->doors.items, world->doors.count}))
        return;
    for (uint32_t slot = 0; slot < world->motions.count; slot++)
        motion_at(world, slot)->mesh = NULL;
}
