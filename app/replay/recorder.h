// A game's tape of all that has come into its simulation from outside, for a recording's file and
// for rewinding. The world has always lived through the tape up to the cursor. recording.h adds to
// it, and playback.h follows it.
#pragma once

#include "app/replay/recording_file.h"
#include "app/replay/records.h"
#include "app/replay/state.h"

typedef struct {
    Game *game;
    RecorderState state;
    Tape tape;
    size_t cursor;
    int64_t ticks; // since the game was opened

    Tape future; // input and changes from a past that has been edited, to be had again
    size_t future_cursor;

    RecordingFile file;
    bool cut_short;    // the recording that it was opened from lacks its end
    int64_t disk_from; // the tick at which that takes up the scripts on disk, or -1

    // When a script is stopped for time, how far it got depends on the machine.
    bool stopped_in_tick; // one has been, since the last tick ended
    bool played_a_stop;   // such a tick has been played back
} Recorder;

// Call it before `game` is opened. `recorder` starts zeroed, and needs closing in any case.
bool recorder_open(Recorder *recorder, Game *game, const GameOptions *options, Error *error);
// Fails if the file is not whole.
bool recorder_close(Recorder *recorder, Error *error);

// Whether the cursor is short of the tape's end.
bool recorder_behind(const Recorder *recorder);
// Whether the next tick's input is on the tape or in the future.
bool recorder_has_input(const Recorder *recorder);
// False for NULL.
bool recorder_is_driven(const Recorder *recorder);

// Adds a record, and moves the cursor past it.
void recorder_add(Recorder *recorder, RecordKind kind, const char *name, const void *body,
                  size_t size);
// Adds an answer to a tape, unless it is the latest for its key already.
void note_answer(Tape *tape, const char *key, const char *answer, size_t size);
// Notes the hash of each model and mesh in use.
void recorder_note_assets(Recorder *recorder);
// Brings the file, if there is one, up to date.
void recorder_flush(Recorder *recorder);

// Makes the cursor the tape's end. What came after becomes the future, less its reloads; returns
// whether there were any.
bool recorder_branch(Recorder *recorder);
void recorder_drop_future(Recorder *recorder);

// Has the kernel read scripts from the disk, and no longer from a recording. Returns whether they
// differ, and so need a reload.
bool recorder_use_disk(Recorder *recorder);
