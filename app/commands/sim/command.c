// aggro sim
#include "app/commands/commands.h"

static int sim(Arguments *arguments) {
    Error error;
    arguments->game.driven = true;
    Game *game = game_open(&arguments->game, &error);
    return command_finish(game, game && game_run_script(game, arguments->operands, &error), &error);
}

const Command COMMAND_SIM = {
    .name = "sim",
    .operands = "SCRIPT [ARG...]",
    .help = "Run a Lua script with no window.",
    .fewest = 1,
    .most = ANY_NUMBER,
    .needs = "a script",
    .passes_on = true,
    .run = sim,
};
