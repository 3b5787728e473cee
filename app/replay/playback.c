#include "app/replay/playback.h"

#include "app/game/reload.h"
#include "app/replay/digests.h"
#include "base/log.h"
#include "sim/world.h"
#include "system/clock.h"

// Moves the cursor past the next record if it is of this kind, and past the answers that follow it.
static bool take(Recorder *recorder, RecordKind kind, Record *record) {
    const Tape *tape = &recorder->tape;
    if (!tape_read(tape, tape_next(tape, recorder->cursor), record) || record->kind != kind)
        return false;
    recorder->cursor = tape_next(tape, record->end);
    return true;
}

// If it fails, so it did when it was recorded, or else the digests will tell.
static void play_change(Recorder *recorder, const Change *change) {
    RecorderState *state = &recorder->state;
    Error error;
    if (change->kind == CHANGE_RELOAD) {
        bool on_disk = recorder->disk_from >= 0 && recorder->ticks >= recorder->disk_from;
        if (!on_disk) game_reload_simulation(recorder->game, &error);
        return;
    }
    bool began = !change->drives || state_begin_driver(state, &error);
    bool ok = began && game_change(recorder->game, change, &error);
    bool stopped = state->driver == DRIVER_STOPPING;
    if (began && change->drives) state_end_driver(state);
    if (!ok && !stopped && state->source == SOURCE_FILE) log_line("%s", error.message);
}

// A driver takes its own answers from outside.
static bool skip_one(Recorder *recorder) {
    Record record;
    return take(recorder, RECORD_DIGEST, &record) || take(recorder, RECORD_STOP, &record) ||
           take(recorder, RECORD_VOID, &record) ||
           (!recorder_is_driven(recorder) && take(recorder, RECORD_OUTSIDE, &record));
}

void playback_changes(Recorder *recorder, Rewind *rewind) {
    RecorderMode outer = state_begin_playback(&recorder->state);
    for (Record record; recorder_behind(recorder);) {
        if (take(recorder, RECORD_CHANGE, &record)) {
            Change change;
            if (record_change(record, &change)) play_change(recorder, &change);
        } else if (take(recorder, RECORD_SETTLE, &record)) {
            world_settle(recorder->game->world);
            rewind_take_checkpoint(rewind);
        } else if (take(recorder, RECORD_UNSURE, &record)) {
            state_stop_checking(&recorder->state);
        } else if (!skip_one(recorder)) {
            break;
        }
    }
    state_end_playback(&recorder->state, outer);
}

static void take_up_disk(Recorder *recorder) {
    if (!recorder_use_disk(recorder)) return;
    state_expect_differences(&recorder->state);
    if (!game_reload_simulation(recorder->game, &(Error){0}))
        state_fail(&recorder->state, "the scripts on disk cannot be loaded");
}

static void apply_stop(Recorder *recorder, Record record) {
    Script *simulation = recorder->game->host.simulation;
    recorder->played_a_stop = true;
    lua_pushlightuserdata(simulation->L, &record);
    lua_pushboolean(simulation->L, recorder->stopped_in_tick);
    script_call(simulation, "apply_stop", 2, 0, &(Error){0}); // or else the digests will tell
}

void playback_tick(Recorder *recorder, Rewind *rewind) {
    Game *game = recorder->game;
    RecorderMode outer = state_begin_playback(&recorder->state);
    playback_changes(recorder, rewind);
    if (recorder->ticks == recorder->disk_from) take_up_disk(recorder);
    game_before_tick(game);
    if (game->world->tick == 0) rewind_take_checkpoint(rewind);
    Record record;
    if (take(recorder, RECORD_TICK, &record)) {
        record_apply_input(record, &game->world->input);
        double began = clock_seconds();
        world_tick(game->world);
        recorder->ticks++;
        if (take(recorder, RECORD_STOP, &record)) apply_stop(recorder, record);
        recorder->stopped_in_tick = false;
        if (take(recorder, RECORD_DIGEST, &record)) digests_check(recorder, record);
        rewind_after_tick(rewind, clock_seconds() - began);
    } else {
        state_stop_driver(&recorder->state);
    }
    state_end_playback(&recorder->state, outer);
}
