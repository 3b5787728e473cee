// What the timeline shows of the level's past: its range, notable events, and where actors went.
#pragma once

#include "sim/state/state.h"

enum { TIMELINE_KIND_SIZE = 8, TIMELINE_TEXT_SIZE = 76 };

typedef struct {
    int64_t tick;
    uint32_t actor;
    char kind[TIMELINE_KIND_SIZE], text[TIMELINE_TEXT_SIZE];
} TimelineEvent;

// Where an actor was.
typedef struct {
    int64_t tick;
    uint32_t actor;
    Vec3 position;
} TrailPoint;

typedef ARRAY(TrailPoint) TrailPoints;

typedef struct {
    int64_t last;     // the latest tick that has been run
    int64_t recorded; // the latest for which there is input
    int64_t anchor;   // where the user last went, and an edit starts from; or -1
    ARRAY(TimelineEvent) events;
    TrailPoints trail, ghosts; // of this run, and of the one before an edit
    uint32_t revision;         // goes up when events are dropped or the ghosts change
} Timeline;

void timeline_free(Timeline *timeline);
size_t timeline_bytes(const Timeline *timeline);

// Starts again at `tick`, with input for `ahead` more.
void timeline_restart(Timeline *timeline, int64_t tick, int64_t ahead);
// The world has just run a tick for the first time.
void timeline_advance(Timeline *timeline, const World *world);
void timeline_forget_before(Timeline *timeline, int64_t tick);
// What came after `tick` will be run again, and perhaps otherwise. Its trail becomes the ghosts.
void timeline_branch(Timeline *timeline, int64_t tick);
