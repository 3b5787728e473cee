// A doorway or a lift that walkers plan through and wait for. Its owner's script works it.
#pragma once

#include "sim/state/components.h"

enum { MOST_STOPS = 16 };

typedef enum { PASSAGE_NONE, PASSAGE_DOOR, PASSAGE_LIFT } PassageKind;

// What its owner's props say.
typedef struct {
    PassageKind kind;
    bool locked;
    float yaw;
    uint32_t stop_count;
    Vec3 stops[MOST_STOPS];
} PassageProps;

typedef struct {
    ActorRef owner;
    PassageProps props;
    // These three are as the navmeshes were last told.
    Footprint footprint; // the owner's, at its home
    bool shut;
    uint32_t resting;   // the stop that a lift stands at, from 1; or 0
    int64_t busy_until; // the tick; walkers are queueing for it
} Passage;
