// Playing a game in a window.
#pragma once

#include "app/game/game.h"

// `game_play_level` in steps. `play_end` follows a `play_begin` that succeeded.
bool play_begin(Game *game, PlayOptions options, Error *error);
// Takes input, ticks for `seconds` and shows a picture. Returns whether to go on.
bool play_frame(Game *game, double seconds);
// The same for as long as has passed since the last.
bool play_next_frame(Game *game);
// Shows frames until a tick is due, and leaves it to the caller.
bool play_until_tick(Game *game);
void play_end(Game *game);

bool play_paused(const Game *game);
