#include "sim/leaps.h"

#include "sim/actor.h"
#include "sim/world.h"

#include <string.h>

// The top of the arc is this far above the higher end, and further for each metre across.
#define CLEARANCE 0.35f
#define CLEARANCE_PER_METRE 0.1f

void leap_begin(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Vec3 from = actor->pose.position, to = level_settle(world_level(world), motion->route.landing);
    float top = maxf(from.y, to.y) + CLEARANCE + CLEARANCE_PER_METRE * vec3_flat_distance(from, to);
    float seconds = sqrtf(2 * (top - from.y) / GRAVITY) + sqrtf(2 * (top - to.y) / GRAVITY);
    motion->leap = (Leap){from, to, (int)ceilf(seconds * TICK_RATE), 0, false};
    motion->progress_ticks = 0;
    actor->grounded = false;
    Event event = {
        .kind = EVENT_LINK, .target = actor_ref(world, slot), .position = from, .normal = to};
    memcpy(event.label, world_level(world)->geometry.links.items[motion->route.link - 1].kind,
           sizeof event.label);
    world_queue(world, event);
}

void leap_step(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    Leap *leap = &motion->leap;
    float gone = (float)++leap->done, all = (float)leap->ticks;
    Vec3 position = vec3_raised(vec3_lerp(leap->from, leap->to, gone / all),
                                GRAVITY / 2 * gone * (all - gone) * TICK_SECONDS * TICK_SECONDS);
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
