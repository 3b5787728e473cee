// What an actor's script is waiting for, so that it need not be called to find that nothing has
// changed. It only saves time: a script that is called all the same does nothing. So a doze is in
// no hash and no save, and may end early.
#pragma once

#include "base/prefetch.h"
#include "sim/state/state.h"

// Any of these ends it, as does a change of `move_status`, or clearing `Motion.dozing`.
typedef struct {
    int64_t until;                            // a tick
    ActorRef watched;                         // it dies, or goes into or out of sight
    float near;                               // or it is this near
    float heading_x, heading_z, least_cosine; // the actor travels further than that off this way
    bool minds_heading;
    bool minds_anyone; // anyone is in sight

    // As they were when it began.
    bool sees;
    MoveStatus status;
} Doze;

// Slower than this, an actor has no heading.
#define STANDING_SPEED 0.05f

// Its velocity over the ground, with Z the way that it faces and X to its left.
static inline Vec3 own_velocity(const Actor *actor) {
    Vec3 v = actor->velocity, ahead = actor->forward;
    return (Vec3){v.x * ahead.z - v.z * ahead.x, 0, v.x * ahead.x + v.z * ahead.z};
}

void doze_begin(World *world, uint32_t slot, Doze *doze);

// What `doze_is_over` will read, other than the actor's own records.
PREFETCHER void doze_prefetch(const World *world, uint32_t slot, const Doze *doze) {
    if (!doze->watched.id) return;
    prefetch_bytes(world->awareness.items[slot].sightings.items, sizeof(Sighting));
    __builtin_prefetch(&world->actors.items[doze->watched.slot]);
}

// Only while the scripts run.
bool doze_is_over(const World *world, uint32_t slot, const Doze *doze);
