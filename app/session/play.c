// The loop that paces ticks and pictures in a window.
#include "app/session/play.h"

#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "base/log.h"
#include "base/progress.h"
#include "bindings/vm/watchdog.h"
#include "system/clock.h"

#include <stdlib.h>

// After a longer stall the game slows down, and does not race to catch up.
#define LONGEST_FRAME 0.25
#define SHORTEST_FRAME (1.0 / 240)
// No display paces a window that is minimized.
#define UNSEEN_FRAME (1.0 / 10)
// Drawing the progress bar more often would take time from the work.
#define LOADING_FRAME (1.0 / 15)

// A recorded script is running, and ticks when it will.
static bool is_driven(const Game *game) {
    return game->recorder && game->recorder->driven;
}

static void call_view(Game *game, const char *entry, int arguments) {
    Error error;
    if (!script_call(game->host.view, entry, arguments, 0, &error))
        log_line("aggro: %s", error.message);
}

static void present(Game *game) {
    renderer_show(game->host.renderer);
    window_present(game->host.window);
    game->host.loop->shown_at = clock_seconds();
}

// This runs in the middle of a tick, and perhaps of a mod's handler.
static void show_progress(void *context, const char *task, float share) {
    Game *game = context;
    LoopControl *loop = game->host.loop;
    double wait = loop->loading ? LOADING_FRAME : LONGEST_FRAME;
    if (game->host.view->depth || clock_seconds() < loop->shown_at + wait) return;
    loop->loading = true;
    window_poll(game->host.window);
    game->host.window->mouse_x = game->host.window->mouse_y = 0;
    if (game->host.window->closed) {
        window_hide(game->host.window); // a tick cannot be left half done, but need not be watched
        return;
    }
    Watched outer = watchdog_push(NULL); // the drawing is not that handler's time
    game->host.view->fenced = true;
    lua_pushstring(game->host.view->L, task);
    lua_pushnumber(game->host.view->L, share);
    game_draw_overlay(game, "loading", 2);
    game->host.view->fenced = false;
    present(game);
    watchdog_pop(outer);
}

// A level that cannot be loaded leaves the old one in play.
static void change_level(Game *game) {
    LoopControl *loop = game->host.loop;
    Error error;
    if (game->history) history_take_over(game);
    bool ok = loop->change == START_LEVEL ? game_start_level(game, loop->level, &error)
                                          : game_change(game, "restart_level", "", 0, &error);
    loop->change = STAY;
    loop->owed = fmax(loop->owed, TICK_SECONDS);
    if (ok) return;
    lua_pushstring(game->host.view->L, error.message);
    call_view(game, "level_refused", 1);
}

static void travel(Game *game) {
    LoopControl *loop = game->host.loop;
    if (loop->travel != REMAIN) history_seek(game, loop->destination);
    if (loop->travel == TAKE_OVER) history_take_over(game);
    if (loop->travel == SEEK) {
        game->history->anchor = game->world->tick;
        loop->owed = TICK_SECONDS * 0.999; // the picture is of that tick, not the one before
    }
    loop->travel = REMAIN;
}

// While the past is being watched, the game stops where its input does.
static bool has_run_out(const Game *game) {
    bool replay = game->options.replay && !game->recorder->taken_over;
    return (replay || (game->history && game->history->anchor >= 0)) && !history_has_input(game);
}

static void run_ticks(Game *game, double seconds) {
    LoopControl *loop = game->host.loop;
    Controls *controls = &game->host.window->controls;
    bool withheld = play_paused(game) || loop->blocked;
    travel(game);
    if (withheld || loop->change != STAY) controls_withhold(controls, &game->world->input);
    if (loop->change != STAY && !is_driven(game)) change_level(game);
    if (play_paused(game)) return;
    double start = clock_seconds();
    loop->owed += seconds * loop->speed;
    while (loop->owed >= TICK_SECONDS && !is_driven(game)) {
        if (has_run_out(game)) {
            loop->paused = true;
            loop->owed = TICK_SECONDS;
            return;
        }
        if (!withheld) controls_apply(controls, FOR_WORLD, &game->world->input);
        game_tick(game);
        loop->owed -= TICK_SECONDS;
        if (clock_seconds() - start > LONGEST_FRAME) loop->owed = 0;
        // A slow frame has many ticks, and a save need not wait for the last.
        if (loop->owed >= TICK_SECONDS) game_reload_if_saved(game);
    }
}

static void run_view(Game *game, double seconds) {
    LoopControl *loop = game->host.loop;
    controls_apply(&game->host.window->controls, FOR_VIEW, &game->host.view_input);
    input_take(&game->host.view_input);
    game_draw(game, minf((float)loop->owed * TICK_RATE, 1), seconds);
    lua_pushnumber(game->host.view->L, seconds);
    call_view(game, "after_frame", 1);
    Viewpoint viewpoint = host_viewpoint(&game->host);
    audio_pause(game->host.audio, play_paused(game));
    audio_listen(game->host.audio, game->world, viewpoint.eye, viewpoint.right);
}

bool play_frame(Game *game, double seconds) {
    LoopControl *loop = game->host.loop;
    loop->loading = false;
    window_poll(game->host.window);
    // The new code runs before the next picture.
    if (!is_driven(game) && game_reload_if_saved(game)) loop->owed = fmax(loop->owed, TICK_SECONDS);
    if (!is_driven(game)) call_view(game, "before_ticks", 0);
    run_ticks(game, fmin(seconds, LONGEST_FRAME));
    run_view(game, fmin(seconds, LONGEST_FRAME));
    window_end_frame(game->host.window);
    present(game);
    return !game->host.window->closed;
}

bool play_begin(Game *game, PlayOptions options, Error *error) {
    game_watch(game);
    game->host.loop = heap_alloc(1, sizeof *game->host.loop);
    *game->host.loop =
        (LoopControl){.skip_title = options.skip_title, .owed = TICK_SECONDS, .speed = 1};
    game->host.audio = audio_open();
    if (game_open_display(game, false, error)) {
        game->host.window->typing.allowed = game->options.dev;
        game->host.loop->shown_at = clock_seconds();
        progress_watch(show_progress, game);
        if (game->options.replay || game_start_level(game, options.level, error)) return true;
    }
    play_end(game);
    return false;
}

void play_end(Game *game) {
    progress_watch(NULL, NULL);
    if (game->host.view) call_view(game, "save_settings", 0);
    audio_close(game->host.audio);
    game->host.audio = NULL;
    free(game->host.loop);
    game->host.loop = NULL;
}

bool play_paused(const Game *game) {
    return game->host.loop && (game->host.loop->paused || game->host.window->minimized);
}

bool play_next_frame(Game *game) {
    LoopControl *loop = game->host.loop;
    bool unseen = game->host.window->minimized;
    window_pause(loop->frame_start + (unseen ? UNSEEN_FRAME : SHORTEST_FRAME) - clock_seconds());
    double now = clock_seconds();
    double seconds =
        loop->loading || unseen || loop->frame_start == 0 ? TICK_SECONDS : now - loop->frame_start;
    loop->frame_start = now;
    return play_frame(game, seconds);
}

bool play_until_tick(Game *game) {
    LoopControl *loop = game->host.loop;
    while (play_paused(game) || loop->owed < TICK_SECONDS) {
        if (!play_next_frame(game)) return false;
    }
    loop->owed = fmin(loop->owed - TICK_SECONDS, LONGEST_FRAME);
    return true;
}

bool game_play_level(Game *game, PlayOptions options, Error *error) {
    if (!play_begin(game, options, error)) return false;
    while (play_next_frame(game)) continue;
    play_end(game);
    return true;
}
