// The inside of a game, for the bindings.
#pragma once

#include "app/game/game.h"
#include "bindings/host/host.h"

struct Game {
    Host host;           // first, for `game_of`
    GameOptions options; // what they point to is the caller's
    World *world;
    Watch *watch;
    struct Recorder *recorder;
    struct History *history;
    uint32_t watched; // how many of the mods' folders
    Arena *view_arena;
};

static inline Game *game_of(lua_State *L) {
    return (Game *)host_of(L);
}

// Says why a recording, a trace or a profile is not whole, which fails the run. Returns false.
bool game_lose_output(const Game *game, const Error *error);
// Finishes those three. The game can go on without them.
bool game_close_outputs(Game *game);

// Makes one of the changes in kernel/entry/changes.lua, between ticks, and records it.
bool game_change(Game *game, const char *entry, const char *argument, size_t size, Error *error);
bool game_load(Game *game, const char *bytes, size_t size, Error *error);
bool game_save(Game *game, const char *path, Error *error);

void game_watch(Game *game);
// Whether a file had been saved. A reload that fails shows its own error.
bool game_reload_if_saved(Game *game);

bool game_open_display(Game *game, bool offscreen, Error *error);
// Runs the view's scripts, and draws the world `blend` of the way through the last tick.
void game_draw(Game *game, float blend, double seconds);
// Calls that entry of the view's kernel, with arguments from its stack, and draws only its overlay.
void game_draw_overlay(Game *game, const char *entry, int arguments);
// As `renderer_prepare_reload`, for the mods in use. Does nothing if there is no picture.
bool game_prepare_shaders(Game *game, Error *error);
void game_close_display(Game *game);
