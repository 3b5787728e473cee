// Plays a recording's file: with no window to check it, or in one to show it.
#include "app/replay/migration.h"
#include "app/replay/recorder.h"
#include "app/replay/redaction.h"
#include "app/replay/rewind.h"
#include "app/session/play.h"
#include "base/heap.h"
#include "base/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool replay_read(Recorder *recorder, const GameOptions *options, Error *error) {
    char path[PATH_SIZE];
    Bytes bytes;
    if (!files_absolute(options->replay, path, error) || !files_read(path, &bytes, error))
        return false;
    Tape *stored = heap_alloc(1, sizeof *stored);
    bool ok = tape_parse(stored, options->replay, bytes.data, bytes.size, &recorder->whole, error);
    free(bytes.data);
    migrate_tape(stored);
    unredact_records(stored->bytes.items, stored->bytes.count);
    tape_copy(&recorder->tape, stored, 0, SIZE_MAX, "ACDOPSTUX"); // which lists the keys again
    tape_free(stored);
    free(stored);
    int64_t ticks = 0;
    Record record;
    for (size_t at = 0; tape_read(&recorder->tape, at, &record); at = record.end)
        ticks += record.kind == RECORD_TICK;
    recorder->length = ticks;
    recorder->foreign = recorder->recalling = true;
    recorder->from = options->replay_from;
    return ok && (recorder->from <= ticks ||
                  error_set(error, "--from is %" PRId64 ", and %s has only %" PRId64 " ticks",
                            recorder->from, options->replay, ticks));
}

bool game_verify(Game *game, int64_t *ticks, Error *error) {
    Recorder *recorder = game->recorder;
    recorder->strict = true;
    while (recorder_behind(recorder) && !recorder->difference.message[0]) recorder_tick(game);
    *ticks = recorder->ticks;
    if (recorder->difference.message[0])
        return error_set(error, "%s", recorder->difference.message);
    if (recorder->unsure)
        return error_set(
            error,
            "%s starts from a save made in the middle of a long game, so it cannot be checked",
            game->options.replay);
    return recorder->whole ||
           error_set(error, "%s is cut short after tick %" PRId64, game->options.replay, *ticks);
}

// A script that drives the world does not come back until it ends, so its ticks draw the frames.
static void pace(Game *game) {
    if (game->host.loop && !play_until_tick(game)) game->recorder->ended = true;
}

static void hurry_to_start(Game *game) {
    Recorder *recorder = game->recorder;
    Record answer;
    int64_t start = 0;
    if (tape_recall(&recorder->tape, SHOW_FROM, SIZE_MAX, &answer) && answer.size == sizeof start)
        memcpy(&start, answer.body, sizeof start);
    game->host.muted = true;
    while (recorder->ticks < start && recorder_behind(recorder)) recorder_tick(game);
    game->host.muted = false;
}

bool game_show_replay(Game *game, Error *error) {
    Recorder *recorder = game->recorder;
    if (!recorder->whole)
        log_line("aggro: %s is cut short, and plays as far as it goes", game->options.replay);
    if (!play_begin(game, (PlayOptions){.skip_title = true}, error)) return false;
    recorder->pace = pace;
    hurry_to_start(game);
    recorder_play_changes(game);
    while (!game->host.window->closed && play_next_frame(game)) continue;
    play_end(game);
    return true;
}
