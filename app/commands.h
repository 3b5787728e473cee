// The command line, and one function for each command. Each returns the exit status.
#pragma once

#include "bindings/game.h"

enum { STATUS_GOOD, STATUS_FAILED, STATUS_USAGE };

typedef struct {
    GameOptions game;
    const char *level;
    Words operands; // what is not an option
} Arguments;

int command_play(Arguments *arguments);
int command_sim(Arguments *arguments);
int command_test(Arguments *arguments);

// Closes the game, which may be NULL, and prints the error unless `ok`.
int command_finish(Game *game, bool ok, const Error *error);
