#include "app/replay/recorder.h"

#include "base/heap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool read_replay(Recorder *recorder, const GameOptions *options, Error *error) {
    bool whole;
    if (!recording_file_read(options->replay, &recorder->tape, &whole, error)) return false;
    recorder->cut_short = !whole;
    recorder->disk_from = options->replay_from;
    state_open_file(&recorder->state);
    int64_t ticks = 0;
    Record record;
    for (size_t at = 0; tape_read(&recorder->tape, at, &record); at = record.end)
        ticks += record.kind == RECORD_TICK;
    return recorder->disk_from <= ticks ||
           error_set(error, "--from is %" PRId64 ", and %s has only %" PRId64 " ticks",
                     recorder->disk_from, options->replay, ticks);
}

bool recorder_open(Recorder *recorder, Game *game, const GameOptions *options, Error *error) {
    recorder->game = game;
    recorder->disk_from = -1;
    if (options->replay && !read_replay(recorder, options, error)) return false;
    return !options->record || recording_file_open(&recorder->file, options->record, error);
}

bool recorder_close(Recorder *recorder, Error *error) {
    recorder_flush(recorder);
    bool whole = recording_file_close(&recorder->file, &recorder->tape, error);
    tape_free(&recorder->tape);
    tape_free(&recorder->future);
    return whole;
}

bool recorder_behind(const Recorder *recorder) {
    return tape_next(&recorder->tape, recorder->cursor) < recorder->tape.bytes.count;
}

bool recorder_has_input(const Recorder *recorder) {
    return recorder_behind(recorder) || recorder->future_cursor < recorder->future.bytes.count;
}

bool recorder_is_driven(const Recorder *recorder) {
    return recorder && recorder->state.driver != DRIVER_NONE;
}

void recorder_add(Recorder *recorder, RecordKind kind, const char *name, const void *body,
                  size_t size) {
    tape_add(&recorder->tape, kind, name, body, size);
    recorder->cursor = recorder->tape.bytes.count;
}

void note_answer(Tape *tape, const char *key, const char *answer, size_t size) {
    Record known;
    if (!tape_recall(tape, key, SIZE_MAX, &known) || known.size != size ||
        memcmp(known.body, answer, size) != 0)
        tape_add(tape, RECORD_ANSWER, key, answer, size);
}

static void note_origins(Tape *tape, const Origins *origins) {
    for (uint32_t i = 0; i < origins->count; i++) {
        const Origin *origin = &origins->items[i];
        const char *ending = strrchr(origin->path, '.');
        if (!origin->hash || (ending && strcasecmp(ending, ".lua") == 0)) continue;
        char key[PATH_SIZE + 8];
        snprintf(key, sizeof key, "asset %s", origin->path);
        note_answer(tape, key, (const char *)&origin->hash, sizeof origin->hash);
    }
}

void recorder_note_assets(Recorder *recorder) {
    const Game *game = recorder->game;
    if (!game->world || recorder_behind(recorder)) return;
    const ModelCache *models = &game->world->resources->models;
    for (uint32_t i = 0; i < models->count; i++)
        note_origins(&recorder->tape, &models->items[i].origins);
    note_origins(&recorder->tape, &game->host.level_origins);
}

void recorder_flush(Recorder *recorder) {
    if (!recorder->file.stream) return;
    recorder_note_assets(recorder);
    recording_file_flush(&recorder->file, &recorder->tape);
}

void recorder_drop_future(Recorder *recorder) {
    tape_free(&recorder->future);
    recorder->future_cursor = 0;
}

bool recorder_branch(Recorder *recorder) {
    static const char REPEATED[] = {RECORD_CHANGE, RECORD_TICK, 0};
    Tape *future = heap_alloc(1, sizeof *future);
    size_t cut = tape_next(&recorder->tape, recorder->cursor), at = cut;
    bool had_reloads = false;
    for (Record record; tape_read(&recorder->tape, at, &record); at = record.end) {
        Change change;
        bool is_reload = record_change(record, &change) && change.kind == CHANGE_RELOAD;
        if (!is_reload) tape_copy(future, &recorder->tape, at, record.end, REPEATED);
        had_reloads |= is_reload;
    }
    tape_copy(future, &recorder->future, recorder->future_cursor, SIZE_MAX, REPEATED);
    recorder_drop_future(recorder);
    recorder->future = *future;
    free(future);
    recording_file_cut(&recorder->file, cut);
    tape_cut(&recorder->tape, cut);
    recorder->cursor = cut;
    return had_reloads;
}

bool recorder_use_disk(Recorder *recorder) {
    Script *simulation = recorder->game->host.simulation;
    if (!script_call(simulation, "use_disk", 0, 1, &(Error){0})) return false;
    bool differ = lua_toboolean(simulation->L, -1);
    lua_pop(simulation->L, 1);
    return differ;
}
