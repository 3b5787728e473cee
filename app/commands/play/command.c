// aggro play
#include "app/commands/commands.h"
#include "base/log.h"
#include "files/host/home.h"

static bool play_demo(Game *game, const char *level, Error *error) {
    if (!game_start_level(game, level, error)) return false;
    home_step_outside();
    return game_run_demo(game, error);
}

static int play(Arguments *arguments) {
    Error error;
    bool has_display = game_display_exists();
    if (!has_display)
        log_line("There is no display, so a bot plays a short fight offscreen instead.");
    arguments->game.driven = !has_display;
    arguments->game.rewinds = has_display && arguments->game.dev;
    Game *game = game_open(&arguments->game, &error);
    PlayOptions options = {.level = arguments->level,
                           .skip_title = arguments->level || arguments->game.mods.count};
    bool ok = game && (has_display ? game_play_level(game, options, &error)
                                   : play_demo(game, options.level, &error));
    return command_finish(game, ok, &error);
}

const Command COMMAND_PLAY = {
    .name = "play",
    .operands = "",
    .help = "Open the game; the default. Saving a file reloads it.",
    .options = {{"--level", "L", "Start in this level: a name or a file.", TAKES_TEXT,
                 offsetof(Arguments, level)}},
    .run = play,
};
