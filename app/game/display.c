// The part of a game that has a picture: the window, the renderer and the view.
#include "app/game/game_state.h"
#include "base/log.h"

#include <stdlib.h>

#define VIEW_ARENA ((size_t)1 << 30)

bool game_display_exists(void) {
    return window_display_exists();
}

void game_close_display(Game *game) {
    if (!game->window) return;
    script_destroy(game->view);
    arena_destroy(game->view_arena);
    renderer_destroy(game->renderer);
    frame_free(&game->frame);
    window_close(game->window);
    game->window = NULL;
    game->renderer = NULL;
    game->view_arena = NULL;
    game->view = NULL;
}

bool game_prepare_shaders(Game *game, Error *error) {
    if (!game->renderer) return true;
    lua_State *L = game->script->L;
    lua_pushliteral(L, "mods");
    if (!script_call(game->script, "answer", 1, 1, error)) return false;
    ARRAY(const char *) names = {0};
    for (int i = 1, top = lua_gettop(L); lua_rawgeti(L, top, i) == LUA_TTABLE; i++) {
        lua_getfield(L, top + 1, "name");
        lua_getfield(L, top + 1, "loaded");
        if (lua_toboolean(L, -1)) array_push(NULL, &names, lua_tostring(L, -2));
        lua_settop(L, top);
    }
    bool ok = renderer_prepare_reload(game->renderer, names.items, (int)names.count, error);
    array_free(NULL, &names);
    lua_pop(L, 2);
    return ok;
}

static void use_mods_shaders(Game *game) {
    Error error;
    bool ok = game_prepare_shaders(game, &error);
    renderer_finish_reload(game->renderer, ok);
    if (!ok) log_line("%s\n  The built-in shaders are used instead.", error.message);
}

bool game_open_display(Game *game, bool offscreen, Error *error) {
    lua_State *L = game->script->L;
    if (!script_call(game->script, "title", 0, 1, error)) return false;
    game->window = window_open(lua_tostring(L, -1), offscreen, error);
    lua_pop(L, 1);
    if (!game->window) return false;
    frame_init(&game->frame);
    game->renderer = renderer_create(offscreen, error);
    if (game->renderer) use_mods_shaders(game);
    if (game->renderer) game->view_arena = arena_create(VIEW_ARENA, error);
    if (game->view_arena)
        game->view = script_create(game, game->world, game->view_arena, true, error);
    if (game->view && script_call(game->view, "open", 0, 0, error)) return true;
    game_close_display(game);
    return false;
}

Viewpoint game_viewpoint(const Game *game) {
    const Window *window = game->window;
    return camera_place(&game->frame.camera, game->world, game->blend,
                        window->width > 0 ? window->width : 1,
                        window->height > 0 ? window->height : 1);
}

static void run_view(Game *game, const char *entry, int arguments) {
    frame_clear(&game->frame);
    Error error;
    if (!script_call(game->view, entry, arguments, 0, &error)) log_line("aggro: %s", error.message);
}

void game_draw_overlay(Game *game, const char *entry, int arguments) {
    run_view(game, entry, arguments);
    renderer_draw_overlay(game->renderer, &game->frame, game->window->width, game->window->height);
}

void game_draw(Game *game, float blend, double seconds) {
    game->blend = blend;
    renderer_follow_level(game->renderer, game->world);
    frame_follow_level(&game->frame, game->world);
    lua_pushnumber(game->view->L, seconds);
    run_view(game, "frame", 1);
    Viewpoint viewpoint = game_viewpoint(game);
    renderer_draw(game->renderer, game->world, &game->frame, &viewpoint, blend);
}

bool game_screenshot(Game *game, const char *path, Error *error) {
    if (!game->window && !game_open_display(game, true, error)) return false;
    game_draw(game, 1, 0);
    Image image = renderer_read(game->renderer);
    bool ok = image_write_png(&image, path, error);
    free(image.pixels);
    return ok;
}
