#include "sim/bodies/waking.h"

#include "sim/actor/actor.h"
#include "sim/bodies/character.h"
#include "sim/query/query.h"
#include "sim/ragdoll/step.h"

// `still_ticks` is DISTURBED for a prop that wakes others, and REACHED for one that has been kept
// awake for this step. After a step it is never REACHED.
enum { DISTURBED, REACHED, RESTING_TICKS = 2 * TICK_RATE };
// One body wakes no more than this many in a tick. Any of them that moves goes on to wake more.
enum { MOST_REACHED = 32 };
// Less than the reach, so that a prop wakes its neighbours before it has crept up to them.
#define STILL_WITHIN 0.04f

Bounds waking_reach(const Shape *shape) {
    return bounds_grown(bounds_around(shape->center, shape_extent(shape)),
                        0.05f + 0.02f * vec3_length(shape->half));
}

// It has to be made again, as a body that moves or as one that does not.
static void set_resting(World *world, Motion *motion, bool resting) {
    if (motion->body && motion->resting != resting) {
        physics_remove(world->resources->physics, motion->body);
        motion->body = 0;
    }
    motion->resting = resting;
}

void waking_disturb(World *world, uint32_t slot) {
    set_resting(world, motion_at(world, slot), false);
    motion_at(world, slot)->still_ticks = DISTURBED;
}

static bool wakes_others(const Actor *actor, const Motion *motion) {
    if (!actor->traits.solid) return false;
    if (actor->traits.movement == MOVEMENT_BODY) return motion->still_ticks == DISTURBED;
    return !actor->grounded || !vec3_is_zero(vec3_flat(motion->drive));
}

// A character wakes what it is about to walk into, and not all that it walks past or over.
static Bounds touched_by(const World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    if (actor->traits.movement == MOVEMENT_BODY) return waking_reach(grid_shape(world->grid, slot));
    Shape capsule = character_capsule(world, actor);
    Vec3 next = vec3_add_scaled(capsule.center, motion_at(world, slot)->drive, TICK_SECONDS);
    return bounds_around(next, capsule.half);
}

static bool lies_on(const World *world, uint32_t slot, uint32_t prop) {
    return actor_at(world, prop)->traits.movement == MOVEMENT_BODY &&
           actor_at(world, slot)->pose.position.y > grid_shape(world->grid, prop)->center.y;
}

// Nearest first, through props that touch.
static void spread_from(World *world, uint32_t source, IndexArray *awake) {
    uint32_t queue[1 + MOST_REACHED] = {source}, count = 1;
    for (uint32_t next = 0; next < count && count < COUNT_OF(queue); next++) {
        const IndexArray *near = query_overlap(world, touched_by(world, queue[next]));
        for (uint32_t i = 0; i < near->count && (next == 0 || count < COUNT_OF(queue)); i++) {
            uint32_t slot = near->items[i];
            Motion *motion = motion_at(world, slot);
            if (motion->limp && lies_on(world, slot, queue[next])) ragdolls_disturb(world, slot);
            if (!waking_collides(actor_at(world, slot))) continue;
            if (!motion->resting && motion->still_ticks <= REACHED) continue;
            if (motion->resting) array_push(NULL, awake, slot);
            set_resting(world, motion, false);
            motion->still_ticks = REACHED;
            motion->progress_from = actor_at(world, slot)->pose.position;
            if (count < COUNT_OF(queue)) queue[count++] = slot;
        }
    }
}

void waking_spread(World *world, IndexArray *awake) {
    for (uint32_t i = 0, count = awake->count; i < count; i++) {
        uint32_t slot = awake->items[i];
        if (wakes_others(actor_at(world, slot), motion_at(world, slot)))
            spread_from(world, slot, awake);
    }
}

void waking_count_step(World *world, uint32_t slot) {
    Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    float radius = vec3_length(grid_shape(world->grid, slot)->half);
    if (vec3_length(actor->velocity) + vec3_length(motion->spin) * radius >= BRISK_SPEED ||
        vec3_distance(actor->pose.position, motion->progress_from) > STILL_WITHIN) {
        motion->progress_from = actor->pose.position;
        motion->still_ticks = DISTURBED;
    } else if (motion->still_ticks == DISTURBED) {
        motion->still_ticks = REACHED + 1;
    } else if (++motion->still_ticks > RESTING_TICKS) {
        set_resting(world, motion, true);
        actor->velocity = motion->spin = (Vec3){0};
        actor->grounded = true;
    }
}
