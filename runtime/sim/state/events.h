// What the passes of a tick tell the scripts.
#pragma once

#include "sim/state/components.h"

typedef enum {
    EVENT_SPAWNED,
    EVENT_SEEN,
    EVENT_LOST,
    EVENT_HEARD,
    EVENT_TOUCHED,
    EVENT_UNTOUCHED,
    EVENT_HIT,
    EVENT_ARRIVED,
    EVENT_STUCK,
    EVENT_MARKER,
    EVENT_APPROACHED,
    EVENT_LINK,
    EVENT_LANDED,
    EVENT_FELL_OUT,
    EVENT_BLOCKED,
} EventKind;

typedef struct {
    EventKind kind;
    ActorRef target, other;
    Vec3 position, normal;  // of a link or a ride: its two ends. A landing has its velocity.
    char label[LABEL_SIZE]; // a marker's name, a link's kind, or the zone that was hit
    int64_t projectile;     // the id of the one that hit
} Event;
