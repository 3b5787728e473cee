#include "sim/movement/leaps.h"

#include "sim/actor/actor.h"

#include <string.h>

#define AT_START 0.15f

void leap_try(World *world, uint32_t slot, uint32_t link, Segment ends, float speed) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 from = actor->pose.position;
    float gap = vec3_flat_distance(from, ends.from), stride = speed * TICK_SECONDS;
    if (gap >= maxf(actor->traits.radius, stride) || !actor->grounded) return;
    Mover mover = obstacles_mover(world, slot);
    Leap leap;
    // Where there is only just room, nothing but the link's own start will do.
    if (!obstacles_find_leap(&mover, (Segment){from, ends.to}, &leap) &&
        (gap > maxf(AT_START, stride) || !obstacles_find_leap(&mover, ends, &leap)))
        return;
    motion->leap = leap;
    motion->progress_ticks = 0;
    actor->grounded = false;
    Event event = {.kind = EVENT_LINK,
                   .target = actor_ref(world, slot),
                   .position = leap.from,
                   .normal = leap.to};
    memcpy(event.label, world_level(world)->geometry.links.items[link - 1].kind,
           sizeof event.label);
    world_queue(world, event);
}

// One that meets a door which has shut since it took off rebounds the way that it came.
static void rebound(const World *world, uint32_t slot, Leap *leap) {
    Mover mover = obstacles_mover(world, slot);
    Segment step = {arc_point(leap, leap->done), arc_point(leap, leap->done + 1)};
    if (!arc_step_hits(step, mover.size, obstacles_block, &mover)) return;
    int left = leap->ticks - leap->done;
    *leap = (Leap){leap->to, leap->from, leap->ticks, left - 1, leap->steep};
}

void leap_step(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Leap *leap = &motion->leap;
    rebound(world, slot, leap);
    Vec3 position = arc_point(leap, ++leap->done);
    actor->velocity = vec3_scale(vec3_sub(position, actor->pose.position), TICK_RATE);
    actor->pose.position = position;
    actor_moved(world, slot);
    if (leap->done < leap->ticks) return;
    *leap = (Leap){0};
    motion->drive = actor->velocity = (Vec3){0};
    motion->mesh = NULL;
    actor->grounded = true;
    world_queue(world, (Event){.kind = EVENT_LANDED, .target = actor_ref(world, slot)});
}
