// The past of the level being played, for rewinding: checkpoints along the recorder's tape, with
// what the timeline shows of it. Each function does nothing for a game that keeps no history.
#pragma once

#include "app/game/game_state.h"
#include "replay/checkpoints.h"

enum { MARK_KIND_SIZE = 8, MARK_TEXT_SIZE = 76 };

typedef struct {
    int64_t tick;
    uint32_t actor;
    char kind[MARK_KIND_SIZE], text[MARK_TEXT_SIZE];
} Mark;

// Where an actor was.
typedef struct {
    int64_t tick;
    uint32_t actor;
    Vec3 position;
} Footstep;

typedef ARRAY(Footstep) Footsteps;

typedef struct History {
    Checkpoints checkpoints;
    uint64_t footing; // of the level and models that the checkpoints point into
    bool interrupted; // the last tick must not be run again
    int64_t last;     // the latest tick that has been run
    int64_t recorded; // the latest for which there is input
    int64_t anchor;   // where the user last went, and an edit starts from; or -1
    ARRAY(Mark) marks;
    Footsteps trail, ghosts; // of this run, and of the one before an edit
    uint32_t revision;       // goes up when marks are dropped or the ghosts change
} History;

void history_free(Game *game);

// Starts the history again if the level or a model has been replaced.
void history_follow(Game *game);
bool history_needs_checkpoint(Game *game);
// The world must be settled.
void history_checkpoint(Game *game);
void history_after_tick(Game *game);
void history_interrupt(Game *game);
// The tape has been cut at this offset.
void history_branch(Game *game, size_t offset);
// Whether this tick is being run for the first time.
bool history_is_new(const Game *game);

// The earliest tick that can be reached.
int64_t history_first(const Game *game);
// Goes to the end of a tick, or the nearest that there is.
void history_seek(Game *game, int64_t tick);
// Drops all that came after this tick, so that the player's input counts again.
void history_take_over(Game *game);
// Whether the next tick's input is the recording's.
bool history_has_input(const Game *game);
size_t history_bytes(const Game *game);
