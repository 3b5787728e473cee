// A running game: a world, its mods and their Lua, and if asked for, a window with the view.
// This is all that the commands need, and it shows nothing of Lua.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Game Game;

// Paths are as the user typed them.
typedef struct {
    const char *const *items;
    int count;
} Words;

// What a command learns from the games that it opens.
typedef struct Run {
    bool ticked;
    bool unwritten; // a recording, a trace or a profile is not whole, and that has been said
    // For a script that ends the process. Returns the status to end it with.
    int (*conclude)(const struct Run *run, int status);
} Run;

typedef struct {
    Run *run;         // or NULL
    const char *base; // the base game's folder
    const char *game; // another game's, or NULL
    Words mods;
    Words specs;                          // the mods that these lie in are loaded too
    const char *record, *trace, *profile; // files to write, or NULL
    bool dev;                             // reloading and the debug tools are on
    bool rewinds;                         // it keeps a history
    const char *replay;                   // a recording to play, or NULL
    int64_t replay_from; // the tick from which that uses the scripts on disk, or -1
    int64_t seed;
    int threads;
    bool driven;   // a script or a spec will drive it, so `aggro.sim.events` must be kept
    bool checking; // mods' errors are kept for `aggro check`, and not written out
} GameOptions;

typedef struct {
    const char *tool; // the kernel's module that does the work
    Words operands, filters;
    const char *output; // a file, or NULL
    const char *change; // for a tool that drives the world: what a replay runs in its place
} ToolRequest;

// A mod that cannot be loaded is reported, and the rest are loaded. A path that is wrong is a
// failure.
Game *game_open(const GameOptions *options, Error *error);
// Fails if a recording, a trace or a profile could not be finished.
bool game_close(Game *game);

// `arguments` starts with the script's path.
bool game_run_script(Game *game, Words arguments, Error *error);
// `good` is false if the tool ran, and printed faults that it found.
bool game_run_tool(Game *game, const ToolRequest *request, bool *good, Error *error);
// Plays the script that the game's manifest names as its `demo`, on the level already started.
bool game_run_demo(Game *game, Error *error);

// A name, a file's path, or NULL for the game's own first level. It adds a player if there is none.
bool game_start_level(Game *game, const char *level, Error *error);

void game_tick(Game *game);

// All or nothing. A failure is also written to standard error, and stays on the screen.
bool game_reload(Game *game, Error *error);

bool game_display_exists(void);

typedef struct {
    const char *level; // as `game_start_level` takes it
    bool skip_title;
} PlayOptions;

// Opens the window, starts the level, and plays until the window is closed, reloading whenever a
// file is saved.
bool game_play_level(Game *game, PlayOptions options, Error *error);

// Both are for a game opened with `replay`. The first fails at the first tick that differs.
bool game_verify(Game *game, int64_t *ticks, Error *error);
bool game_show_replay(Game *game, Error *error);

bool game_screenshot(Game *game, const char *path, Error *error);
