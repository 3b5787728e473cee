// Notices when a file of a game's mods is edited.
#pragma once

#include "app/game/game.h"

// A zeroed one notices nothing.
typedef struct {
    Watch *watch;
    uint32_t folders; // how many of the mods' are being watched
} ModWatch;

// A failure is logged, and the game plays on without it.
void mod_watch_start(ModWatch *watch, Game *game);
void mod_watch_stop(ModWatch *watch);

// Whether a file has been edited since it was last asked.
bool mod_watch_poll(ModWatch *watch, Game *game);
// Adds the mods and the level's files that a reload has brought.
void mod_watch_update(ModWatch *watch, Game *game);
