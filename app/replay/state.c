#include "app/replay/state.h"

#include "base/log.h"

RecorderMode state_begin_playback(RecorderState *state) {
    RecorderMode outer = state->mode;
    state->mode = MODE_PLAYING_BACK;
    return outer;
}

void state_end_playback(RecorderState *state, RecorderMode outer) {
    state->mode = outer;
}

void state_open_file(RecorderState *state) {
    state->mode = MODE_PLAYING_BACK;
    state->source = SOURCE_FILE;
}

void state_edit_file(RecorderState *state) {
    if (state->source == SOURCE_FILE) state->source = SOURCE_EDITED_FILE;
}

void state_take_over(RecorderState *state) {
    state->source = SOURCE_LIVE;
}

bool state_begin_driver(RecorderState *state, Error *error) {
    if (state->driver != DRIVER_NONE) return error_set(error, "a script is driving already");
    state->driver = DRIVER_RUNNING;
    return true;
}

void state_stop_driver(RecorderState *state) {
    if (state->driver == DRIVER_RUNNING) state->driver = DRIVER_STOPPING;
}

void state_end_driver(RecorderState *state) {
    state->driver = DRIVER_NONE;
}

void state_check_strictly(RecorderState *state) {
    if (state->checking == CHECKING_LENIENT) state->checking = CHECKING_STRICT;
}

void state_stop_checking(RecorderState *state) {
    if (state_is_checking(state)) state->checking = CHECKING_OFF;
}

void state_expect_differences(RecorderState *state) {
    if (state->checking == CHECKING_LENIENT) state->checking = CHECKING_OFF;
}

void state_fail(RecorderState *state, const char *difference) {
    if (state->checking == CHECKING_FAILED) return;
    state->checking = CHECKING_FAILED;
    error_set(&state->difference, "%s", difference);
}

void state_fail_digest(RecorderState *state, const char *difference) {
    if (state->checking == CHECKING_STRICT) state_stop_driver(state);
    if (state->checking == CHECKING_LENIENT) log_line("aggro: in this replay, %s", difference);
    state_fail(state, difference);
}

bool state_is_checking(const RecorderState *state) {
    return state->checking == CHECKING_LENIENT || state->checking == CHECKING_STRICT;
}
