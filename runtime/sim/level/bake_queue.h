// Bakes, on a thread of its own, tiles and leaps that nobody needs yet. They are the same whoever
// makes them, so how far it has got changes only how long the first need takes. A `fork` may use
// its parent's queue, which there stands still.
#pragma once

#include "collide/bvh/bvh.h"
#include "nav/bake.h"
#include "nav/leaps.h"

// The tiles for a size class; or if `reach` is not 0, the leaps of that `survey_reach`.
typedef struct {
    NavSize size;
    float reach;
} NavNeed;

static inline bool need_equal(NavNeed a, NavNeed b) {
    return a.size.radius == b.size.radius && a.size.height == b.size.height && a.reach == b.reach;
}

// NULL is an empty one.
typedef struct BakeQueue BakeQueue;

BakeQueue *bake_queue_create(NavLimits limits);
void bake_queue_free(BakeQueue *queue);

// Only while it is stopped, and for a need that it does not have. It takes the plan.
void bake_queue_add(BakeQueue *queue, NavNeed need, Bake *plan, bool is_urgent);
bool bake_queue_has(const BakeQueue *queue, NavNeed need);

// These two must last until it is stopped.
void bake_queue_start(BakeQueue *queue, const Geometry *geometry, const Bvh *bvh);
// Waits for a few milliseconds of its work at most.
void bake_queue_stop(BakeQueue *queue);
bool bake_queue_is_done(const BakeQueue *queue);

// Both stop the queue if it has not got that far. The first gives a bake for `bake_finish`, or
// NULL.
Bake *bake_queue_take_tiles(BakeQueue *queue, NavSize size);
bool bake_queue_take_leaps(BakeQueue *queue, NavNeed need, FoundLeaps *found);
