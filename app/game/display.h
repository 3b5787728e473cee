// The part of a game that has a picture: the window, the renderer and the view.
#pragma once

#include "app/game/game.h"

bool game_open_display(Game *game, bool offscreen, Error *error);
// Does nothing if there is none.
void game_close_display(Game *game);

// Runs the view's scripts, and draws the world `blend` of the way through the last tick.
void game_draw(Game *game, float blend, double seconds);
// Only the first half of that: the scripts run, and nothing is rendered.
void game_compose(Game *game, float blend, double seconds);
// Calls that entry of the view's kernel, with arguments from its stack, and draws only its overlay.
void game_draw_overlay(Game *game, const char *entry, int arguments);
// Opens a display offscreen if there is none.
bool game_screenshot(Game *game, const char *path, Error *error);

// As `renderer_prepare_reload`, for the mods in use. Does nothing if there is no picture.
bool game_prepare_shaders(Game *game, Error *error);
// The view is not given what the simulation has sent it so far.
void game_skip_messages(Game *game);
