// aggro test
#include "app/commands.h"
#include "content/files.h"

// Without paths: the mods that were asked for, or the game, or the mod that the user is in.
static Words default_paths(const GameOptions *options) {
    static const char *const here = ".";
    char path[PATH_SIZE];
    Error absent;
    if (options->mods.count) return options->mods;
    if (options->game) return (Words){&options->game, 1};
    return (Words){files_absolute("mod.lua", path, &absent) ? &here : &options->base, 1};
}

int command_test(Arguments *arguments) {
    Error error;
    arguments->game.driven = true;
    arguments->game.specs =
        arguments->operands.count ? arguments->operands : default_paths(&arguments->game);
    bool passed = false;
    Game *game = game_open(&arguments->game, &error);
    int status = command_finish(
        game, game && game_run_specs(game, arguments->game.specs, &passed, &error), &error);
    return passed ? status : STATUS_FAILED;
}
