#include "app/replay/recording.h"

#include "app/replay/digests.h"
#include "sim/world.h"
#include "system/clock.h"

bool recording_branch(Recorder *recorder, Rewind *rewind) {
    if (!recorder_behind(recorder)) return false;
    bool had_reloads = recorder_branch(recorder);
    rewind_branch(rewind);
    return had_reloads;
}

// What is new cannot be answered from a recording's file.
static void leave_file(Recorder *recorder) {
    if (recorder->state.source != SOURCE_FILE) return;
    state_edit_file(&recorder->state);
    recorder_use_disk(recorder);
}

size_t recording_add_change(Recorder *recorder, Rewind *rewind, const Change *change) {
    if (recorder_is_driven(recorder)) return SIZE_MAX;
    recording_branch(recorder, rewind);
    leave_file(recorder);
    recorder_note_assets(recorder);
    size_t offset = recorder->tape.bytes.count;
    recorder_add(recorder, RECORD_CHANGE, change->name, change->argument, change->size);
    return offset;
}

void recording_void(Recorder *recorder, size_t offset) {
    if (offset != SIZE_MAX) recorder->tape.bytes.items[offset] = RECORD_VOID;
}

bool recording_change(Recorder *recorder, Rewind *rewind, const Change *change, Error *error) {
    size_t offset = recording_add_change(recorder, rewind, change);
    if (change->drives && !state_begin_driver(&recorder->state, error)) return false;
    bool ok = game_change(recorder->game, change, error);
    if (change->drives) {
        state_end_driver(&recorder->state); // one that fails has still run its ticks
    } else if (!ok) {
        recording_void(recorder, offset);
    }
    return ok;
}

static void take_from_future(Recorder *recorder, Rewind *rewind) {
    for (Record record; tape_read(&recorder->future, recorder->future_cursor, &record);) {
        recorder->future_cursor = record.end;
        if (record.kind == RECORD_TICK) {
            record_apply_input(record, &recorder->game->world->input);
            return;
        }
        Change change;
        if (record_change(record, &change))
            recording_change(recorder, rewind, &change, &(Error){0});
    }
}

static void add_checkpoint(Recorder *recorder, Rewind *rewind) {
    World *world = recorder->game->world;
    if (world->tick > 0) {
        recorder_add(recorder, RECORD_SETTLE, NULL, NULL, 0);
        world_settle(world);
    }
    rewind_take_checkpoint(rewind);
}

static void add_stop(Recorder *recorder, Rewind *rewind) {
    Script *simulation = recorder->game->host.simulation;
    lua_State *L = simulation->L;
    if (rewind) rewind->unrepeatable = true;
    lua_pushboolean(L, recorder->file.stream != NULL);
    if (!script_call(simulation, "capture_stop", 1, 1, &(Error){0})) return;
    recorder_add(recorder, RECORD_STOP, NULL, lua_tostring(L, -1), lua_rawlen(L, -1));
    lua_pop(L, 1);
}

void recording_tick(Recorder *recorder, Rewind *rewind) {
    World *world = recorder->game->world;
    leave_file(recorder);
    rewind_reset_if_assets_changed(rewind); // while the future is whole, so that it is all counted
    take_from_future(recorder, rewind);
    game_before_tick(recorder->game);
    rewind_reset_if_assets_changed(rewind);
    if (rewind_needs_checkpoint(rewind)) add_checkpoint(recorder, rewind);
    record_add_input(&recorder->tape, &world->input);
    recorder->cursor = recorder->tape.bytes.count;
    double began = clock_seconds();
    world_tick(world);
    recorder->ticks++;
    if (recorder->stopped_in_tick) add_stop(recorder, rewind);
    recorder->stopped_in_tick = false;
    digests_add(recorder);
    rewind_after_tick(rewind, clock_seconds() - began);
    if (world->tick % TICK_RATE == 1) recorder_flush(recorder); // a crash loses a second at most
}
