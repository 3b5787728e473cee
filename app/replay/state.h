// The recorder's state machine. It has four parts, which only the functions here change. A zeroed
// one is recording a live game.
#pragma once

#include "base/error.h"

// Where the kernel's questions about files and the machine go.
typedef enum {
    MODE_RECORDING,    // to the machine, and the answers go on the tape
    MODE_PLAYING_BACK, // to the tape, for as long as one of its records is being played
} RecorderMode;

// FILE -> EDITED_FILE at the first new record. Either -> LIVE when the user takes over.
typedef enum {
    SOURCE_LIVE,        // the player gives the input
    SOURCE_FILE,        // a recording gives the input and the scripts
    SOURCE_EDITED_FILE, // a recording gives the input, and the scripts are those on disk
} RecorderSource;

// A driver script makes its own changes again when it is played back, so those are not recorded.
// It runs on the C stack, which no checkpoint holds.
typedef enum { DRIVER_NONE, DRIVER_RUNNING, DRIVER_STOPPING } DriverState;

// Of the ticks that are played back, against their digests.
typedef enum {
    CHECKING_LENIENT, // the first difference is logged
    CHECKING_STRICT,  // the first difference ends the replay
    CHECKING_OFF,     // the digests need not match
    CHECKING_FAILED,  // see `difference`
} Checking;

typedef struct {
    RecorderMode mode;
    RecorderSource source;
    DriverState driver;
    Checking checking;
    Error difference;
} RecorderState;

// Returns the mode to give to `state_end_playback`, since a driver's ticks nest in its own record.
RecorderMode state_begin_playback(RecorderState *state);
void state_end_playback(RecorderState *state, RecorderMode outer);

// The game is about to be opened from a recording's answers. End that playback once it is open.
void state_open_file(RecorderState *state);
void state_edit_file(RecorderState *state);
void state_take_over(RecorderState *state);

// Fails if one is running already.
bool state_begin_driver(RecorderState *state, Error *error);
// Asks the driver, if there is one, to go no further.
void state_stop_driver(RecorderState *state);
void state_end_driver(RecorderState *state);

void state_check_strictly(RecorderState *state);
// The tape says that its digests need not match from here on.
void state_stop_checking(RecorderState *state);
// Other scripts than the recording's are in use. Only a strict check goes on, to find what they
// change.
void state_expect_differences(RecorderState *state);
// Only the first difference is kept.
void state_fail(RecorderState *state, const char *difference);
// The same for a digest that does not match, which is logged or else stops the driver.
void state_fail_digest(RecorderState *state, const char *difference);

bool state_is_checking(const RecorderState *state);
