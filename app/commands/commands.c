// What the commands share.
#include "app/commands/commands.h"

#include "app/commands/outputs.h"
#include "base/log.h"
#include "files/host/home.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const Command *running;

int command_flush(int status) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    log_line("aggro: cannot write to standard output: %s",
             errno ? strerror(errno) : "some of it was lost; is the disk full?");
    clearerr(stdout);
    return STATUS_FAILED;
}

static int conclude(const Run *run, int status) {
    status = command_flush(run->unwritten ? STATUS_FAILED : status);
    bool whole = run->ticked && !run->unwritten;
    outputs_settle(status == STATUS_GOOD || (running->judges && whole), run->ticked);
    return status;
}

int command_run(const Command *command, Arguments *arguments) {
    Error error;
    Run run = {.conclude = conclude};
    Arguments given = *arguments;
    given.game.run = &run;
    running = command;
    bool ready = outputs_check(command, &given, &error) && outputs_set_aside(&given.game, &error);
    return conclude(&run, ready ? command->run(&given) : command_finish(NULL, false, &error));
}

int command_finish(Game *game, bool ok, const Error *error) {
    if (!ok) log_line("aggro: %s", error->message);
    game_close(game);
    return ok ? STATUS_GOOD : STATUS_FAILED;
}

int command_misused(const Error *error) {
    log_line("aggro: %s\nSee %s --help.", error->message, home_find()->command);
    return STATUS_USAGE;
}

int command_run_tool(const GameOptions *options, const ToolRequest *request) {
    Error error;
    bool good = false;
    Game *game = game_open(options, &error);
    int status = command_finish(game, game && game_run_tool(game, request, &good, &error), &error);
    return good ? status : STATUS_FAILED;
}

const char *command_own_game(void) {
    const Home *home = home_find();
    return home->shipped ? home->game : home->base;
}

Words command_paths(const Arguments *arguments) {
    static char folder[PATH_SIZE];
    static const char *const here = ".", *const above = folder, *own;
    const GameOptions *options = &arguments->game;
    Error absent;
    if (arguments->operands.count) return arguments->operands;
    if (options->mods.count) return options->mods;
    if (options->game) return (Words){&options->game, 1};
    if (files_absolute("mod.lua", folder, &absent)) return (Words){&here, 1};
    own = command_own_game();
    return (Words){home_enclosing_mod(here, folder) ? &above : &own, 1};
}
