// Runs the Lua of `aggro model`, with the natives that only it has.
#pragma once

#include "app/command_line/command.h"

typedef struct {
    Words operands;             // a file or a type, and then files of more clips
    const char *clip, *texture; // or NULL
    const char *draw;           // likewise
    const char *screenshot;     // likewise
    bool window;
    double seconds; // negative if it is to play
    double frames, yaw;
} ModelRequest;

// Calls the module's `run`, in the simulation's state or the view's.
bool model_tool(Script *script, const char *module, const ModelRequest *request, Error *error);
