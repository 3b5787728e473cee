// Writes down all that comes into a simulation from outside, and plays it back: for a recording's
// file, and for rewinding. The world has always lived through the tape up to the cursor.
#pragma once

#include "app/game/game_state.h"
#include "replay/tape.h"

#include <stdio.h>

typedef struct Recorder {
    Tape tape;
    size_t cursor;
    int64_t ticks;  // since the game was opened
    bool recalling; // a record is being played back, so files' answers come from the tape
    bool foreign;   // the tape is from a file, and its scripts are in use
    bool driven;    // a script is driving, and makes its own changes when it is run again
    bool
        interrupted; // since the last tick ended a script was stopped, which depends on the machine
    bool had_stop;   // such a tick has been played back
    bool unsure;     // the digests need not match
    bool whole;      // a file's tape was not cut short
    bool strict;     // a difference ends the replay
    bool ended;      // a driver must go no further
    bool taken_over; // the user plays on from a replay
    int64_t length;  // of a file's tape, in ticks
    Error difference;         // the first between a played tape and its digests, or empty
    int64_t from;             // the tick at which a replay takes up the scripts on disk, or -1
    void (*pace)(Game *game); // called before each tick that a driver plays back

    Tape future; // input and changes from a past that has been edited, to be had again
    size_t future_cursor;

    FILE *file;
    ARRAY(char) written; // the tape as far as the file has it, redacted
    int failure;         // the errno of the first write that failed, or 0
} Recorder;

// Both do nothing unless the options ask for a recording or for rewinding.
bool recorder_open(Game *game, Error *error);
bool recorder_close(Game *game, Error *error);

// Whether the cursor is short of the tape's end.
bool recorder_behind(const Recorder *recorder);
// Plays back up to the end of the next tick, or else records a new one.
void recorder_tick(Game *game);
// Plays back the changes that come before the next tick.
void recorder_play_changes(Game *game);

// Returns the record's offset, for `recorder_void`. It first branches, if it is in the past.
size_t recorder_change(Game *game, const char *entry, const char *argument, size_t size);
void recorder_void(Game *game, size_t offset);

// Makes the cursor the tape's end. What came after becomes the future, less its reloads; returns
// whether there were any.
bool recorder_branch(Game *game);
// Writes the tape as a whole file.
bool recorder_export(Game *game, const char *path, Error *error);
// The tape has changed from this offset on.
void recorder_rewrite(Recorder *recorder, size_t offset);

// changes.c: these record nothing.
void game_before_tick(Game *game);
bool simulation_change(Game *game, const char *entry, const char *argument, size_t size,
                       Error *error);
bool simulation_reload(Game *game, Error *error);

// playback.c
// Takes the next action from a tick's record. Returns its name, or NULL.
const char *playback_next_action(Record *record, double *held);
void playback_input(Input *input, Record record);
void playback_change(Game *game, Record record);
void playback_stop(Game *game, Record record);
// Adds the digest of the tick that has just run, or checks it against a record.
void playback_add_digest(Game *game);
void playback_check_digest(Game *game, Record record);
// Notes the hash of each model and mesh in use.
void playback_note_assets(Game *game);
void playback_note(Tape *tape, const char *key, const char *answer, size_t size);
// Leaves a foreign tape's scripts for those on disk.
void playback_use_disk(Game *game);
// The same, with no reload. Returns whether the scripts differ.
bool playback_leave(Game *game);

bool replay_read(Recorder *recorder, const GameOptions *options, Error *error);

// reports.c. `stem` is a path without its ending.
bool report_recording(Game *game, const char *path, Error *error);
bool report_spec(Game *game, const char *stem, Error *error);
