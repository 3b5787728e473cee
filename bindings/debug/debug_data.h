// What the debug tools gather while ticks run: scripts' notes and scored places, recent events, and
// one actor's cost. It belongs to the view and lies outside the arena, so no tick can read it.
// Without a view that has the tools on there is none, and gathering is a test and a return.
#pragma once

#include "bindings/vm/arguments.h"

enum {
    MOST_WATCHED = 1024, // in a horde, only the oldest slots and the watched actor have one
    MOST_NOTES = 6,
    MOST_NOTE_NUMBERS = 4,
    MOST_EVENTS = 8,
    MOST_SCORES = 2048,
    MOST_CALLBACKS = 24,
    COST_TICKS = 120,
    NOTE_SIZE = 120,
    WORD_SIZE = 40,
};

typedef struct {
    int64_t tick;
    char text[NOTE_SIZE]; // empty in a free place
    char file[NOTE_SIZE];
    int line, count;
    double numbers[MOST_NOTE_NUMBERS];
} Note;

// An event that reached the actor.
typedef struct {
    int64_t tick;
    char name[WORD_SIZE]; // empty in a free place
    ActorRef other;
    Vec3 position;
    bool placed;
} ReceivedEvent;

typedef struct {
    Vec3 point;
    double score;
    bool refused, chosen;
} Score;

typedef struct {
    uint32_t id;
    Note notes[MOST_NOTES];
    ReceivedEvent events[MOST_EVENTS]; // the latest of each name
    int64_t scored_tick;
    ARRAY(Score) scores;
} ActorDebug;

typedef struct {
    char name[WORD_SIZE];
    int64_t calls;
    double seconds, worst;
} Callback;

typedef struct {
    int64_t ticks;             // since it was first watched
    double recent[COST_TICKS]; // a ring, by `ticks`
    Callback callbacks[MOST_CALLBACKS];
    int depth;
    double started;
} Cost;

typedef struct {
    int64_t tick; // the last that ran
    ActorRef watched;
    Cost cost;
    uint32_t triangle;                    // the last that blocked a line of sight
    ActorDebug *actors[MOST_WATCHED + 1]; // by slot, and then one for a watched actor beyond them
} DebugData;

// NULL if nobody can look.
DebugData *debug_data_of(lua_State *L);
// NULL if nothing has been gathered about it.
const ActorDebug *debug_data_find(const DebugData *data, ActorRef actor);
