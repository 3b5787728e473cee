#include "app/replay/timeline.h"

#include "sim/actor/actor.h"

#include <string.h>

enum { TRAIL_TICKS = 12, MOST_FOLLOWED = 64 };

void timeline_free(Timeline *timeline) {
    array_free(NULL, &timeline->events);
    array_free(NULL, &timeline->trail);
    array_free(NULL, &timeline->ghosts);
}

size_t timeline_bytes(const Timeline *timeline) {
    return timeline->events.capacity * sizeof(TimelineEvent) +
           (timeline->trail.capacity + timeline->ghosts.capacity) * sizeof(TrailPoint);
}

void timeline_restart(Timeline *timeline, int64_t tick, int64_t ahead) {
    if (tick != timeline->last) timeline->ghosts.count = 0;
    timeline->events.count = 0;
    timeline->trail.count = 0;
    timeline->last = tick;
    timeline->recorded = tick + ahead;
    if (timeline->anchor >= 0) timeline->anchor = tick;
    timeline->revision++;
}

void timeline_advance(Timeline *timeline, const World *world) {
    timeline->last = world->tick;
    if (world->tick % TRAIL_TICKS != 0) return;
    for (uint32_t i = 0, followed = 0; i < world->order.count && followed < MOST_FOLLOWED; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (!actor->alive || actor->traits.health == 0) continue;
        array_push(NULL, &timeline->trail,
                   (TrailPoint){world->tick, actor->id, actor->pose.position});
        followed++;
    }
}

void timeline_forget_before(Timeline *timeline, int64_t tick) {
    TimelineEvent *events = timeline->events.items;
    TrailPoint *points = timeline->trail.items;
    uint32_t old_events = 0, old_points = 0;
    while (old_events < timeline->events.count && events[old_events].tick < tick) old_events++;
    while (old_points < timeline->trail.count && points[old_points].tick < tick) old_points++;
    timeline->events.count -= old_events;
    timeline->trail.count -= old_points;
    if (old_events) memmove(events, events + old_events, timeline->events.count * sizeof *events);
    if (old_points) memmove(points, points + old_points, timeline->trail.count * sizeof *points);
    timeline->revision++;
}

void timeline_branch(Timeline *timeline, int64_t tick) {
    uint32_t events = timeline->events.count, points = timeline->trail.count;
    while (events && timeline->events.items[events - 1].tick > tick) events--;
    while (points && timeline->trail.items[points - 1].tick > tick) points--;
    // A second try that was not played out leaves the first run as the one to compare with.
    if (timeline->last >= timeline->recorded || !timeline->ghosts.count) {
        timeline->ghosts.count = 0;
        for (uint32_t i = points; i < timeline->trail.count; i++)
            array_push(NULL, &timeline->ghosts, timeline->trail.items[i]);
    }
    timeline->events.count = events;
    timeline->trail.count = points;
    if (timeline->last > timeline->recorded) timeline->recorded = timeline->last;
    timeline->last = tick;
    timeline->revision++;
}
