// The inside of a game, for the bindings.
#pragma once

#include "app/game/game.h"
#include "audio/audio.h"
#include "bindings/vm/script.h"
#include "files/files.h"
#include "files/watch.h"
#include "platform/window.h"
#include "render/renderer.h"

struct Game {
    GameOptions options; // what they point to is the caller's
    World *world;
    Script *script;
    NameList folders; // or zips, of the mods that have been mounted
    Geometry draft;
    Level *next_level;
    Origins level_origins, draft_origins;
    Bytes last_read;
    NameList last_listed;
    Watch *watch;
    struct Trace *trace;
    struct Recorder *recorder;
    struct History *history;
    bool seeking;     // ticks that have happened are being run again, and must be neither heard nor
                      // logged
    uint32_t watched; // how many of `folders`

    // These come with the first picture.
    Window *window;
    Renderer *renderer;
    Audio *audio; // only while it is played, and has a device
    Arena *view_arena;
    Script *view;
    Input view_input;
    Frame frame;
    float blend;
    struct Shell *shell; // only while it is played
};

// Says why a recording, a trace or a profile is not whole, which fails the run. Returns false.
bool game_lose_output(const Game *game, const Error *error);
// Finishes those three. The game can go on without them.
bool game_close_outputs(Game *game);

bool game_mount(Game *game, const char *folder, const char *name, Error *error);
const Model *game_model(Game *game, const char *path, Error *error);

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
Viewpoint game_viewpoint(const Game *game);
void game_close_display(Game *game);
