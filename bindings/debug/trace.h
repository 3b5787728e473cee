// `--trace FILE`: what happens to actors, as one JSON object a line.
#pragma once

#include "bindings/vm/script.h"

// Does nothing unless the game's options name a file. Call it before any script runs.
bool trace_open(Game *game, Error *error);
bool trace_close(Game *game, Error *error);

// Adds `trace` to the table on top of the stack, if one is being written.
void open_trace(lua_State *L);
