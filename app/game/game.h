// A world with its mods and their Lua. Nothing in this folder records: to move a game on in a way
// that can be replayed and rewound, go through app/session.
#pragma once

#include "app/game/options.h"
#include "bindings/host/host.h"

typedef struct {
    Host host; // first, so that a native can get from its host to the game
    GameOptions options;
    World *world;
    Arena *view_arena;
    bool ticked;
} Game;

// A mod that cannot be loaded is reported, and the rest are loaded. A path that is wrong is a
// failure. `game` starts zeroed, must not move, and needs closing in any case.
bool game_open(Game *game, const GameOptions *options, Error *error);
// Finishes the trace and the profile, and says why if one is not whole. The game can go on.
bool game_close_outputs(Game *game);
// The display must have been closed.
void game_close(Game *game);

// Enters a level that is waiting. It comes before each `world_tick`.
void game_before_tick(Game *game);
bool game_save(Game *game, const char *path, Error *error);

// Calls an entry point that gives nothing. The kernel catches what mods raise, so a failure is its
// own, or a lack of memory, and is logged.
void kernel_call(Script *script, const char *entry, int arguments);
