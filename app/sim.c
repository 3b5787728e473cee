// aggro sim
#include "app/commands.h"

int command_sim(Arguments *arguments) {
    Error error;
    arguments->game.driven = true;
    Game *game = game_open(&arguments->game, &error);
    return command_finish(game, game && game_run_script(game, arguments->operands, &error), &error);
}
