// The commands. Each file here describes one, with its own options; main.c lists them.
#pragma once

#include "app/game/game.h"
#include "files/host/output.h"

#include <limits.h>
#include <stddef.h>

enum { STATUS_GOOD, STATUS_FAILED, STATUS_USAGE };

enum { MOST_OPTIONS = 12 };

typedef struct {
    GameOptions game;
    Words operands; // what is not an option
    const char *level, *output;
    Words filters;
    bool watch, help, version;
    // For options that only one command has.
    const char *texts[MOST_OPTIONS];
    bool flags[MOST_OPTIONS];
} Arguments;

// What an option's field is: a bool, a string, Words, an int64_t, or an int from 1 to 1024.
typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_MANY, TAKES_INTEGER, TAKES_COUNT } OptionKind;

typedef struct {
    const char *name, *value, *help;
    OptionKind kind;
    size_t field; // its offset in Arguments
} Option;

enum { ANY_NUMBER = INT_MAX };

typedef struct {
    const char *name, *operands, *help;
    int fewest, most;  // operands
    const char *needs; // what too few of them lack, such as "a script"
    bool passes_on;    // all after the first operand is another operand, whatever it starts with
    bool judges;       // after any tick, failing is its verdict on the game and no fault of the run
    struct {
        const char *option;
        OutputKind kind;
    } writes; // the file that `Arguments.output` names, unless the command guards that itself
    Option options[MOST_OPTIONS];
    int (*run)(Arguments *arguments); // returns the exit status
} Command;

extern const Command COMMAND_PLAY, COMMAND_SIM, COMMAND_TEST, COMMAND_CHECK, COMMAND_NEW,
    COMMAND_MODEL, COMMAND_FGD, COMMAND_MANUAL, COMMAND_REPLAY, COMMAND_DUEL, COMMAND_GRAPH,
    COMMAND_PACK;

// Every command in turn, and then NULL.
const Command *command_at(size_t index);
extern const Option SHARED_OPTIONS[MOST_OPTIONS];

// Runs a command once, with its outputs guarded. Returns the exit status.
int command_run(const Command *command, Arguments *arguments);
// Makes a failure of a status if standard output could not all be written.
int command_flush(int status);

// Closes the game, which may be NULL, and prints the error unless `ok`.
int command_finish(Game *game, bool ok, const Error *error);
// Prints the error as one of usage.
int command_misused(const Error *error);
// Opens a game for one of the kernel's tools, runs it, and closes the game.
int command_run_tool(const GameOptions *options, const ToolRequest *request);
// The folder of the game that is played without --game: a shipped one, or else the base game.
const char *command_own_game(void);
// The operands; or else the mods that were asked for, the game, or the mod that the user is in.
Words command_paths(const Arguments *arguments);
