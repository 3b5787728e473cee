// Runs the part of a command that is written in Lua.
#pragma once

#include "app/command_line/command.h"

typedef struct {
    const char *module; // whose `run` does the work
    Words operands, filters;
    const char *output;         // a file, or NULL
    void (*open)(lua_State *L); // adds natives that only this tool has, or is NULL
    ChangeKind replayed_as;     // for one that drives the game
} ToolRequest;

// Opens a game, runs the tool, and closes the game. `good` is false if the tool ran, and printed
// faults that it found.
bool tool_run(const GameOptions *options, const ToolRequest *request, bool *good, Error *error);
// The same as a whole command: it prints the error, and returns the exit status.
int tool_command(const GameOptions *options, const ToolRequest *request);
