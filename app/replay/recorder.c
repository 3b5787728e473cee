#include "app/replay/recorder.h"

#include "app/replay/redaction.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "files/host/user.h"
#include "sim/world.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool recorder_open(Game *game, Error *error) {
    const GameOptions *options = &game->options;
    if (!options->record && !options->rewinds && !options->replay) return true;
    Recorder *recorder = game->recorder = heap_alloc(1, sizeof *recorder);
    recorder->from = -1;
    if (options->replay && !replay_read(recorder, options, error)) return false;
    if (!options->record) return true;
    recorder->file = fopen(options->record, user_is_stream(options->record) ? "abe" : "wbe");
    return (recorder->file && fputs(TAPE_MAGIC, recorder->file) >= 0 &&
            fflush(recorder->file) == 0) ||
           error_set(error, "cannot write %s: %s", options->record, strerror(errno));
}

static void put(Recorder *recorder, const char *bytes, size_t size) {
    bool ok = fwrite(bytes, 1, size, recorder->file) == size && fflush(recorder->file) == 0;
    if (!ok && !recorder->failure) recorder->failure = errno;
}

// As it goes, so that a crash leaves all but the last second.
static void flush(Game *game) {
    Recorder *recorder = game->recorder;
    if (!recorder->file) return;
    playback_note_assets(game);
    size_t from = recorder->written.count;
    if (recorder->tape.bytes.count <= from) return;
    size_t size = recorder->tape.bytes.count - from;
    array_resize(NULL, &recorder->written, from + size);
    char *fresh = memcpy(recorder->written.items + from, recorder->tape.bytes.items + from, size);
    redact_records(fresh, size);
    put(recorder, fresh, size);
}

void recorder_rewrite(Recorder *recorder, size_t offset) {
    if (!recorder->file || offset >= recorder->written.count) return;
    long length = (long)(strlen(TAPE_MAGIC) + offset);
    if (fseek(recorder->file, length, SEEK_SET) == 0 &&
        ftruncate(fileno(recorder->file), length) == 0)
        recorder->written.count = (uint32_t)offset;
}

bool recorder_close(Game *game, Error *error) {
    Recorder *recorder = game->recorder;
    if (!recorder) return true;
    if (recorder->file) {
        char ending[TAPE_ENDING_SIZE];
        flush(game);
        tape_ending(recorder->written.items, recorder->written.count, ending);
        put(recorder, ending, sizeof ending);
        if (fclose(recorder->file) != 0 && !recorder->failure) recorder->failure = errno;
    }
    int failure = recorder->failure;
    tape_free(&recorder->tape);
    tape_free(&recorder->future);
    array_free(NULL, &recorder->written);
    free(recorder);
    game->recorder = NULL;
    return !failure ||
           error_set(error, "cannot write %s: %s", game->options.record, strerror(failure));
}

bool recorder_export(Game *game, const char *path, Error *error) {
    playback_note_assets(game);
    const Tape *tape = &game->recorder->tape;
    size_t start = strlen(TAPE_MAGIC), size = start + tape->bytes.count + TAPE_ENDING_SIZE;
    char *bytes = heap_alloc(size, 1);
    snprintf(bytes, size, "%s", TAPE_MAGIC);
    memcpy(bytes + start, tape->bytes.items, tape->bytes.count);
    redact_records(bytes + start, tape->bytes.count);
    tape_ending(bytes + start, tape->bytes.count, bytes + size - TAPE_ENDING_SIZE);
    bool ok = user_write(path, bytes, size, error);
    free(bytes);
    return ok;
}

bool recorder_behind(const Recorder *recorder) {
    return tape_next(&recorder->tape, recorder->cursor) < recorder->tape.bytes.count;
}

static bool is_reload(Record record) {
    const char *name = record.kind == RECORD_CHANGE ? record_name(&record) : NULL;
    return name && strcmp(name, "reload") == 0;
}

bool recorder_branch(Game *game) {
    Recorder *recorder = game->recorder;
    if (!recorder_behind(recorder)) return false;
    Tape *future = heap_alloc(1, sizeof *future);
    size_t cut = tape_next(&recorder->tape, recorder->cursor), at = cut;
    bool reloads = false;
    for (Record record; tape_read(&recorder->tape, at, &record); at = record.end) {
        reloads |= is_reload(record);
        if (!is_reload(record)) tape_copy(future, &recorder->tape, at, record.end, "CT");
    }
    tape_copy(future, &recorder->future, recorder->future_cursor, SIZE_MAX, "CT");
    tape_free(&recorder->future);
    recorder->future = *future;
    recorder->future_cursor = 0;
    free(future);
    recorder_rewrite(recorder, cut);
    tape_cut(&recorder->tape, cut);
    history_branch(game, recorder->cursor = cut);
    return reloads;
}

static void add(Recorder *recorder, RecordKind kind, const char *name, const void *body,
                size_t size) {
    tape_add(&recorder->tape, kind, name, body, size);
    recorder->cursor = recorder->tape.bytes.count;
}

size_t recorder_change(Game *game, const char *entry, const char *argument, size_t size) {
    Recorder *recorder = game->recorder;
    if (!recorder || recorder->driven) return SIZE_MAX;
    recorder_branch(game);
    if (recorder->foreign) playback_leave(game);
    playback_note_assets(game);
    size_t offset = recorder->tape.bytes.count;
    add(recorder, RECORD_CHANGE, entry, argument, size);
    return offset;
}

void recorder_void(Game *game, size_t offset) {
    if (offset != SIZE_MAX) game->recorder->tape.bytes.items[offset] = RECORD_VOID;
}

// Moves the cursor past the next record if it is of this kind, and past the answers that follow it.
static bool take(Recorder *recorder, RecordKind kind, Record *record) {
    const Tape *tape = &recorder->tape;
    if (!tape_read(tape, tape_next(tape, recorder->cursor), record) || record->kind != kind)
        return false;
    recorder->cursor = tape_next(tape, record->end);
    return true;
}

void recorder_play_changes(Game *game) {
    Recorder *recorder = game->recorder;
    bool was_recalling = recorder->recalling;
    recorder->recalling = true;
    for (Record record; recorder_behind(recorder);) {
        if (take(recorder, RECORD_CHANGE, &record)) {
            playback_change(game, record);
        } else if (take(recorder, RECORD_SETTLE, &record)) {
            world_settle(game->world);
            history_checkpoint(game);
        } else if (take(recorder, RECORD_UNSURE, &record)) {
            recorder->unsure = true;
        } else if (!take(recorder, RECORD_DIGEST, &record) &&
                   !take(recorder, RECORD_STOP, &record) && !take(recorder, RECORD_VOID, &record) &&
                   (recorder->driven || !take(recorder, RECORD_OUTSIDE, &record))) {
            break;
        }
    }
    recorder->recalling = was_recalling;
}

static void play_tick(Game *game) {
    Recorder *recorder = game->recorder;
    bool was_recalling = recorder->recalling;
    if (recorder->driven && recorder->pace) recorder->pace(game);
    recorder_play_changes(game);
    recorder->recalling = true;
    if (recorder->ticks == recorder->from) playback_use_disk(game);
    game_before_tick(game);
    if (game->world->tick == 0) history_checkpoint(game);
    Record record;
    if (take(recorder, RECORD_TICK, &record)) {
        playback_input(&game->world->input, record);
        world_tick(game->world);
        recorder->ticks++;
        if (take(recorder, RECORD_STOP, &record)) playback_stop(game, record);
        recorder->interrupted = false;
        if (take(recorder, RECORD_DIGEST, &record)) playback_check_digest(game, record);
        history_after_tick(game);
    } else {
        recorder->ended |= recorder->driven;
    }
    recorder->recalling = was_recalling;
}

static void take_from_future(Game *game) {
    Recorder *recorder = game->recorder;
    for (Record record; tape_read(&recorder->future, recorder->future_cursor, &record);) {
        recorder->future_cursor = record.end;
        if (record.kind == RECORD_TICK) {
            playback_input(&game->world->input, record);
            return;
        }
        const char *entry = record_name(&record);
        if (entry) game_change(game, entry, record.body, record.size, &(Error){0});
    }
}

static void add_input(Recorder *recorder, const Input *input) {
    char body[MOST_ACTIONS * (ACTION_NAME_SIZE + sizeof(double))];
    size_t size = 0;
    for (const Action *action = input->actions; action < input->actions + input->count; action++) {
        if (action->held == action->value) continue;
        size = (size_t)(stpcpy(body + size, action->name) + 1 - body);
        memcpy(body + size, &action->held, sizeof action->held);
        size += sizeof action->held;
    }
    add(recorder, RECORD_TICK, NULL, body, size);
}

static void add_stop(Game *game) {
    Recorder *recorder = game->recorder;
    lua_State *L = game->host.simulation->L;
    history_interrupt(game);
    lua_pushboolean(L, recorder->file != NULL);
    if (!script_call(game->host.simulation, "capture_stop", 1, 1, &(Error){0})) return;
    add(recorder, RECORD_STOP, NULL, lua_tostring(L, -1), lua_rawlen(L, -1));
    lua_pop(L, 1);
}

static void record_tick(Game *game) {
    Recorder *recorder = game->recorder;
    if (recorder->foreign) playback_leave(game);
    history_follow(game);
    take_from_future(game);
    game_before_tick(game);
    if (history_needs_checkpoint(game)) {
        if (game->world->tick) add(recorder, RECORD_SETTLE, NULL, NULL, 0);
        if (game->world->tick) world_settle(game->world);
        history_checkpoint(game);
    }
    add_input(recorder, &game->world->input);
    world_tick(game->world);
    recorder->ticks++;
    if (recorder->interrupted) add_stop(game);
    recorder->interrupted = false;
    playback_add_digest(game);
    recorder->cursor = recorder->tape.bytes.count;
    history_after_tick(game);
    if (game->world->tick % TICK_RATE == 1) flush(game);
}

void recorder_tick(Game *game) {
    (game->recorder->recalling || recorder_behind(game->recorder) ? play_tick : record_tick)(game);
}
