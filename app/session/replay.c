#include "app/session/replay.h"

#include "app/game/display.h"
#include "app/replay/playback.h"
#include "app/session/play.h"
#include "base/log.h"

#include <inttypes.h>
#include <string.h>

bool replay_verify(Session *session, int64_t *ticks, Error *error) {
    Recorder *recorder = session->recorder;
    RecorderState *state = &recorder->state;
    const char *path = session->game.options.replay;
    state_check_strictly(state);
    while (recorder_behind(recorder) && state->checking != CHECKING_FAILED) session_tick(session);
    *ticks = recorder->ticks;
    if (state->checking == CHECKING_FAILED)
        return error_set(error, "%s", state->difference.message);
    if (state->checking == CHECKING_OFF)
        return error_set(
            error,
            "%s starts from a save made in the middle of a long game, so it cannot be checked",
            path);
    return !recorder->cut_short ||
           error_set(error, "%s is cut short after tick %" PRId64, path, *ticks);
}

static void hurry_to_start(Session *session) {
    Recorder *recorder = session->recorder;
    Record answer;
    int64_t start = 0;
    if (tape_recall(&recorder->tape, SHOW_FROM, SIZE_MAX, &answer) && answer.size == sizeof start)
        memcpy(&start, answer.body, sizeof start);
    session->game.host.muted = true;
    while (recorder->ticks < start && recorder_behind(recorder)) session_tick(session);
    session->game.host.muted = false;
    game_skip_messages(&session->game);
}

bool replay_show(Session *session, Error *error) {
    Game *game = &session->game;
    if (session->recorder->cut_short)
        log_line("aggro: %s is cut short, and plays as far as it goes", game->options.replay);
    if (!play_begin(session, (PlayOptions){.skip_title = true}, error)) return false;
    hurry_to_start(session);
    playback_changes(session->recorder, session->rewind); // a driver plays to its end in here
    if (!game->host.window->closed) play_until_closed(session);
    play_end(session);
    return true;
}
