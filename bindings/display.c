// The part of a game that has a picture: the window, the view, and the loop that paces them.
#include "base/clock.h"
#include "base/log.h"
#include "bindings/game_state.h"
#include "content/watch.h"

#include <stdlib.h>

#define VIEW_ARENA ((size_t)1 << 30)
// After a longer stall the game slows down, and does not race to catch up.
#define LONGEST_FRAME 0.25
#define SHORTEST_FRAME (1.0 / 240)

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

static bool open_display(Game *game, bool offscreen, Error *error) {
    lua_State *L = game->script->L;
    if (!script_call(game->script, "title", 0, 1, error)) return false;
    game->window = window_open(lua_tostring(L, -1), offscreen, error);
    lua_pop(L, 1);
    if (!game->window) return false;
    frame_init(&game->frame);
    game->renderer = renderer_create(offscreen, error);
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

static void draw(Game *game, float blend, double seconds) {
    game->blend = blend;
    frame_clear(&game->frame);
    lua_pushnumber(game->view->L, seconds);
    Error error;
    if (!script_call(game->view, "frame", 1, 0, &error)) log_line("aggro: %s", error.message);
    Viewpoint viewpoint = game_viewpoint(game);
    if (game->audio) audio_listen(game->audio, game->world, viewpoint.eye, viewpoint.right);
    renderer_draw(game->renderer, game->world, &game->frame, &viewpoint, blend);
}

bool game_screenshot(Game *game, const char *path, Error *error) {
    if (!game->window && !open_display(game, true, error)) return false;
    draw(game, 1, 0);
    Image image = renderer_read(game->renderer);
    bool ok = image_write_png(&image, path, error);
    free(image.pixels);
    return ok;
}

// The game plays on without it.
static Watch *watch_mods(const Game *game) {
    Error error;
    Watch *watch = watch_create(&error);
    if (!watch) log_line("aggro: %s", error.message);
    for (uint32_t i = 0; watch && i < game->folders.count; i++) {
        if (!watch_add_mod(watch, game->folders.items[i], &error))
            log_line("aggro: %s", error.message);
    }
    return watch;
}

bool game_play(Game *game, Error *error) {
    Watch *watch = watch_mods(game);
    bool opened = open_display(game, false, error);
    if (opened) game->audio = audio_open();
    double owed = TICK_SECONDS, last = clock_seconds();
    while (opened && !game->window->closed) {
        window_poll(game->window);
        if (watch && watch_poll(watch)) {
            game_reload(game, error);
            owed = fmax(owed, TICK_SECONDS); // the new code runs before the next picture
        }
        double now = clock_seconds(), seconds = fmin(now - last, LONGEST_FRAME);
        last = now;
        owed += seconds;
        while (owed >= TICK_SECONDS) {
            controls_apply(&game->window->controls, &game->world->input);
            game_tick(game);
            owed -= TICK_SECONDS;
            if (clock_seconds() - now > LONGEST_FRAME) owed = 0;
        }
        controls_apply(&game->window->controls, &game->view_input);
        input_take(&game->view_input);
        draw(game, (float)owed * TICK_RATE, seconds);
        renderer_show(game->renderer);
        window_present(game->window);
        window_pause(now + SHORTEST_FRAME - clock_seconds());
    }
    audio_close(game->audio);
    game->audio = NULL;
    watch_destroy(watch);
    return opened;
}
