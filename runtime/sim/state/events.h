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
    Vec3 position, normal;  // a link's or a ride's ends; a landing's velocity; a noise's `from`
    char label[LABEL_SIZE]; // a marker's name, a link's or a noise's kind, or the zone that was hit
    float loudness;
    int64_t projectile; // the id of the one that hit
} Event;

typedef struct {
    Vec3 position;
    float radius;
    ActorRef source;
    char kind[LABEL_SIZE];
    int64_t tick;
} Noise;

enum { NOISES_KEPT = 16 };

// The latest, kept only to be drawn. The next goes at `count % NOISES_KEPT`.
typedef struct {
    Noise items[NOISES_KEPT];
    uint32_t count;
} NoiseLog;
