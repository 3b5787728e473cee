// Swaps in what the mods' files now hold. Each part is first made ready beside the one in use, and
// none is swapped unless all are ready. A failure is also written to standard error, and stays on
// the screen.
#pragma once

#include "app/game/game.h"

// Scripts, the level, models, sounds and shaders.
bool game_reload(Game *game, Error *error);
// Only what a recording has of that: the simulation's scripts and the level.
bool game_reload_simulation(Game *game, Error *error);
