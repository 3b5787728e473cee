#include "app/game/display.h"

#include "base/log.h"

#include <stdlib.h>

#define VIEW_ARENA ((size_t)1 << 30)

void game_close_display(Game *game) {
    Host *host = &game->host;
    if (!host->window) return;
    script_destroy(host->view);
    arena_destroy(game->view_arena);
    renderer_destroy(host->renderer);
    frame_free(&host->frame);
    window_close(host->window);
    host->window = NULL;
    host->renderer = NULL;
    host->view = NULL;
    game->view_arena = NULL;
}

bool game_prepare_shaders(Game *game, Error *error) {
    Host *host = &game->host;
    if (!host->renderer) return true;
    lua_State *L = host->simulation->L;
    lua_pushliteral(L, "mods");
    if (!script_call(host->simulation, "answer", 1, 1, error)) return false;
    ARRAY(const char *) names = {0};
    for (int i = 1, top = lua_gettop(L); lua_rawgeti(L, top, i) == LUA_TTABLE; i++) {
        lua_getfield(L, top + 1, "name");
        lua_getfield(L, top + 1, "loaded");
        if (lua_toboolean(L, -1)) array_push(NULL, &names, lua_tostring(L, -2));
        lua_settop(L, top);
    }
    bool ok = renderer_prepare_reload(host->renderer, names.items, (int)names.count, error);
    array_free(NULL, &names);
    lua_pop(L, 2);
    return ok;
}

static bool open_renderer(Game *game, bool offscreen, Error *error) {
    game->host.renderer = renderer_create(offscreen, error);
    if (!game->host.renderer) return false;
    Error refusal;
    bool ok = game_prepare_shaders(game, &refusal);
    renderer_finish_reload(game->host.renderer, ok);
    if (!ok) log_line("%s\n  The built-in shaders are used instead.", refusal.message);
    return true;
}

static bool start_view(Game *game, Error *error) {
    game->view_arena = arena_create(VIEW_ARENA, error);
    if (!game->view_arena) return false;
    ScriptOptions script = {.host = &game->host,
                            .world = game->world,
                            .arena = game->view_arena,
                            .is_view = true,
                            .openers = game->options.natives};
    game->host.view = script_create(&script, error);
    return game->host.view && script_call(game->host.view, "open", 0, 0, error);
}

bool game_open_display(Game *game, bool offscreen, Error *error) {
    Host *host = &game->host;
    lua_State *L = host->simulation->L;
    if (!script_call(host->simulation, "title", 0, 1, error)) return false;
    host->window = window_open(lua_tostring(L, -1), offscreen, error);
    lua_pop(L, 1);
    if (!host->window) return false;
    frame_init(&host->frame);
    if (open_renderer(game, offscreen, error) && start_view(game, error)) return true;
    game_close_display(game);
    return false;
}

void game_skip_messages(Game *game) {
    Script *view = game->host.view;
    // A seek that the view itself makes ends where it began.
    if (view && !view->depth) kernel_call(view, "skip_messages", 0);
}

void game_draw_overlay(Game *game, const char *entry, int arguments) {
    Host *host = &game->host;
    frame_clear(&host->frame);
    kernel_call(host->view, entry, arguments);
    renderer_draw_overlay(host->renderer, &host->frame, host->window->width, host->window->height);
}

void game_compose(Game *game, float blend, double seconds) {
    Host *host = &game->host;
    host->blend = blend;
    frame_follow_level(&host->frame, game->world);
    frame_clear(&host->frame);
    lua_pushnumber(host->view->L, seconds);
    kernel_call(host->view, "frame", 1);
}

void game_draw(Game *game, float blend, double seconds) {
    Host *host = &game->host;
    renderer_follow_level(host->renderer, game->world);
    game_compose(game, blend, seconds);
    Viewpoint viewpoint = host_viewpoint(host);
    renderer_draw(host->renderer, game->world, &host->frame, &viewpoint, blend);
}

bool game_screenshot(Game *game, const char *path, Error *error) {
    if (!game->host.window && !game_open_display(game, true, error)) return false;
    game_draw(game, 1, 0);
    Image image = renderer_read(game->host.renderer);
    bool ok = image_write_png(&image, path, error);
    free(image.pixels);
    return ok;
}
