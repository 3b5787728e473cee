// The part of a game that has a picture: the window, the renderer and the view.
#include "app/game/game_state.h"
#include "app/natives/natives.h"
#include "base/log.h"

#include <stdlib.h>

#define VIEW_ARENA ((size_t)1 << 30)

bool game_display_exists(void) {
    return window_display_exists();
}

void game_close_display(Game *game) {
    if (!game->host.window) return;
    script_destroy(game->host.view);
    arena_destroy(game->view_arena);
    renderer_destroy(game->host.renderer);
    frame_free(&game->host.frame);
    window_close(game->host.window);
    game->host.window = NULL;
    game->host.renderer = NULL;
    game->view_arena = NULL;
    game->host.view = NULL;
}

bool game_prepare_shaders(Game *game, Error *error) {
    if (!game->host.renderer) return true;
    lua_State *L = game->host.simulation->L;
    lua_pushliteral(L, "mods");
    if (!script_call(game->host.simulation, "answer", 1, 1, error)) return false;
    ARRAY(const char *) names = {0};
    for (int i = 1, top = lua_gettop(L); lua_rawgeti(L, top, i) == LUA_TTABLE; i++) {
        lua_getfield(L, top + 1, "name");
        lua_getfield(L, top + 1, "loaded");
        if (lua_toboolean(L, -1)) array_push(NULL, &names, lua_tostring(L, -2));
        lua_settop(L, top);
    }
    bool ok = renderer_prepare_reload(game->host.renderer, names.items, (int)names.count, error);
    array_free(NULL, &names);
    lua_pop(L, 2);
    return ok;
}

static void use_mods_shaders(Game *game) {
    Error error;
    bool ok = game_prepare_shaders(game, &error);
    renderer_finish_reload(game->host.renderer, ok);
    if (!ok) log_line("%s\n  The built-in shaders are used instead.", error.message);
}

bool game_open_display(Game *game, bool offscreen, Error *error) {
    lua_State *L = game->host.simulation->L;
    if (!script_call(game->host.simulation, "title", 0, 1, error)) return false;
    game->host.window = window_open(lua_tostring(L, -1), offscreen, error);
    lua_pop(L, 1);
    if (!game->host.window) return false;
    frame_init(&game->host.frame);
    game->host.renderer = renderer_create(offscreen, error);
    if (game->host.renderer) use_mods_shaders(game);
    if (game->host.renderer) game->view_arena = arena_create(VIEW_ARENA, error);
    if (game->view_arena)
        game->host.view = script_create(
            &(ScriptOptions){&game->host, game->world, game->view_arena, true, NATIVES}, error);
    if (game->host.view && script_call(game->host.view, "open", 0, 0, error)) return true;
    game_close_display(game);
    return false;
}

static void run_view(Game *game, const char *entry, int arguments) {
    frame_clear(&game->host.frame);
    Error error;
    if (!script_call(game->host.view, entry, arguments, 0, &error))
        log_line("aggro: %s", error.message);
}

void game_draw_overlay(Game *game, const char *entry, int arguments) {
    run_view(game, entry, arguments);
    renderer_draw_overlay(game->host.renderer, &game->host.frame, game->host.window->width,
                          game->host.window->height);
}

void game_draw(Game *game, float blend, double seconds) {
    game->host.blend = blend;
    renderer_follow_level(game->host.renderer, game->world);
    frame_follow_level(&game->host.frame, game->world);
    lua_pushnumber(game->host.view->L, seconds);
    run_view(game, "frame", 1);
    Viewpoint viewpoint = host_viewpoint(&game->host);
    renderer_draw(game->host.renderer, game->world, &game->host.frame, &viewpoint, blend);
}

bool game_screenshot(Game *game, const char *path, Error *error) {
    if (!game->host.window && !game_open_display(game, true, error)) return false;
    game_draw(game, 1, 0);
    Image image = renderer_read(game->host.renderer);
    bool ok = image_write_png(&image, path, error);
    free(image.pixels);
    return ok;
}
