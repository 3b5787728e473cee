#include "sim/movement/replanning.h"

#include "base/heap.h"
#include "sim/actor/riding.h"

#include <stdlib.h>

// To find how near one can get to a goal that cannot be reached is dear, but serves a whole island.
enum { PLANS_PER_TICK = 48, DEAD_END_COST = 12 };

static uint32_t outlook_of(const Motion *motion) {
    PolyRef poly = motion->route.at.poly;
    return motion->mesh && poly ? navmesh_fingerprint(motion->mesh, poly) : 0;
}

static void forget_meshes(World *world) {
    for (uint32_t slot = 0; slot < world->motions.count; slot++)
        motion_at(world, slot)->mesh = NULL;
}

// One whose ground has been shut walks out of it if that is a short way, and is else put out.
static void evict(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    if (actor->traits.movement == MOVEMENT_WALK && motion->status == MOVE_MOVING &&
        !motion->leap.ticks &&
        navmesh_locate(motion->mesh, actor->pose.position, 2 * actor->traits.radius,
                       limits_slack(motion->mesh->limits), &(NavPoint){0})) {
        riding_leave_mesh(world, slot);
        motion->planned = false;
    } else {
        motion->mesh = NULL;
    }
}

static void tell_walkers(World *world, const uint32_t *outlooks) {
    for (uint32_t slot = 0; slot < world->motions.count; slot++) {
        Motion *motion = motion_at(world, slot);
        PolyRef poly = motion->route.at.poly;
        if (!motion->mesh || !poly) {
            motion->mesh = NULL;
        } else if (!detour_is_open(motion->mesh->detour, poly)) {
            evict(world, slot);
        } else {
            // A door may also bar a leap, or clear one.
            motion->outdated |= outlook_of(motion) != outlooks[slot] ||
                                (motion->mesh->leaps && (motion->route.link || !motion->reaches));
        }
    }
    world->replans_left = world->order.count;
}

void replanning_set_doors(World *world) {
    DoorList doors = {world->doors.items, world->doors.count};
    if (level_compare_doors(world_level(world), doors) != DOORS_TOGGLED || !world->passages.count) {
        if (level_set_doors(world_level(world), doors) != DOORS_SAME) forget_meshes(world);
        return;
    }
    uint32_t *outlooks = heap_alloc(world->motions.count, sizeof *outlooks);
    for (uint32_t slot = 0; slot < world->motions.count; slot++)
        outlooks[slot] = outlook_of(motion_at(world, slot));
    level_set_doors(world_level(world), doors);
    tell_walkers(world, outlooks);
    free(outlooks);
}

void replanning_step(World *world) {
    if (world->order.count == 0) return;
    uint32_t last_island = 0;
    for (int spent = 0; world->replans_left && spent < PLANS_PER_TICK; world->replans_left--) {
        world->next_replan = (world->next_replan + 1) % world->order.count;
        Motion *motion = motion_at(world, world->order.items[world->next_replan]);
        bool due = motion->outdated && motion->mesh && motion->planned && motion->route.at.poly;
        motion->outdated = false;
        if (!due) continue;
        motion->planned = false;
        uint32_t island = navmesh_island(motion->mesh, motion->route.at.poly);
        spent += motion->reaches || island == last_island ? 1 : DEAD_END_COST;
        if (!motion->reaches) last_island = island;
    }
}
