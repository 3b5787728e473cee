// aggro sim
#include "app/command_line/command.h"

static int sim(Arguments *arguments) {
    Error error;
    arguments->game.driven = true;
    Session *session = session_open(&arguments->game, &error);
    return command_finish(
        session, session && session_run_script(session, arguments->operands, &error), &error);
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
