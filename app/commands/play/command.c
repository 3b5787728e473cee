// aggro play
#include "app/command_line/command.h"
#include "app/session/play.h"
#include "base/log.h"
#include "files/host/home.h"

static bool play_demo(Session *session, const char *level, Error *error) {
    if (!session_start_level(session, level, error)) return false;
    home_step_outside();
    return session_change(session, CHANGE_RUN_DEMO, "", 0, error);
}

static bool play_in_window(Session *session, PlayOptions options, Error *error) {
    if (!play_begin(session, options, error)) return false;
    play_until_closed(session);
    play_end(session);
    return true;
}

static int play(Arguments *arguments) {
    Error error;
    bool has_display = window_display_exists();
    if (!has_display)
        log_line("There is no display, so a bot plays a short fight offscreen instead.");
    arguments->game.driven = !has_display;
    arguments->game.rewinds = has_display && arguments->game.dev;
    Session *session = session_open(&arguments->game, &error);
    PlayOptions options = {.level = arguments->level,
                           .skip_title = arguments->level || arguments->game.mods.count};
    bool ok = session && (has_display ? play_in_window(session, options, &error)
                                      : play_demo(session, options.level, &error));
    return command_finish(session, ok, &error);
}

const Command COMMAND_PLAY = {
    .name = "play",
    .operands = "",
    .help = "Open the game; the default. Saving a file reloads it.",
    .options = {{"--level", "L", "Start in this level: a name or a file.", TAKES_TEXT,
                 offsetof(Arguments, level)}},
    .run = play,
};
