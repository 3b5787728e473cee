// The loop that paces ticks and pictures in a window.
#include "app/session/play.h"

#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "base/log.h"
#include "base/progress.h"
#include "bindings/view/loop_control.h"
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
    if (!script_call(game->view, entry, arguments, 0, &error)) log_line("aggro: %s", error.message);
}

static void present(Game *game) {
    renderer_show(game->renderer);
    window_present(game->window);
    game->shell->shown_at = clock_seconds();
}

// This runs in the middle of a tick, and perhaps of a mod's handler.
static void show_progress(void *context, const char *task, float share) {
    Game *game = context;
    Shell *shell = game->shell;
    double wait = shell->loading ? LOADING_FRAME : LONGEST_FRAME;
    if (game->view->depth || clock_seconds() < shell->shown_at + wait) return;
    shell->loading = true;
    window_poll(game->window);
    game->window->mouse_x = game->window->mouse_y = 0;
    if (game->window->closed) {
        window_hide(game->window); // a tick cannot be left half done, but need not be watched
        return;
    }
    Watched outer = watchdog_push(NULL); // the drawing is not that handler's time
    game->view->fenced = true;
    lua_pushstring(game->view->L, task);
    lua_pushnumber(game->view->L, share);
    game_draw_overlay(game, "loading", 2);
    game->view->fenced = false;
    present(game);
    watchdog_pop(outer);
}

// A level that cannot be loaded leaves the old one in play.
static void change_level(Game *game) {
    Shell *shell = game->shell;
    Error error;
    if (game->history) history_take_over(game);
    bool ok = shell->change == START_LEVEL ? game_start_level(game, shell->level, &error)
                                           : game_change(game, "restart_level", "", 0, &error);
    shell->change = STAY;
    shell->owed = fmax(shell->owed, TICK_SECONDS);
    if (ok) return;
    lua_pushstring(game->view->L, error.message);
    call_view(game, "level_refused", 1);
}

static void travel(Game *game) {
    Shell *shell = game->shell;
    if (shell->travel != REMAIN) history_seek(game, shell->destination);
    if (shell->travel == TAKE_OVER) history_take_over(game);
    if (shell->travel == SEEK) {
        game->history->anchor = game->world->tick;
        shell->owed = TICK_SECONDS * 0.999; // the picture is of that tick, not the one before
    }
    shell->travel = REMAIN;
}

// While the past is being watched, the game stops where its input does.
static bool has_run_out(const Game *game) {
    bool replay = game->options.replay && !game->recorder->taken_over;
    return (replay || (game->history && game->history->anchor >= 0)) && !history_has_input(game);
}

static void run_ticks(Game *game, double seconds) {
    Shell *shell = game->shell;
    Controls *controls = &game->window->controls;
    bool withheld = play_paused(game) || shell->blocked;
    travel(game);
    if (withheld || shell->change != STAY) controls_withhold(controls, &game->world->input);
    if (shell->change != STAY && !is_driven(game)) change_level(game);
    if (play_paused(game)) return;
    double start = clock_seconds();
    shell->owed += seconds * shell->speed;
    while (shell->owed >= TICK_SECONDS && !is_driven(game)) {
        if (has_run_out(game)) {
            shell->paused = true;
            shell->owed = TICK_SECONDS;
            return;
        }
        if (!withheld) controls_apply(controls, FOR_WORLD, &game->world->input);
        game_tick(game);
        shell->owed -= TICK_SECONDS;
        if (clock_seconds() - start > LONGEST_FRAME) shell->owed = 0;
        // A slow frame has many ticks, and a save need not wait for the last.
        if (shell->owed >= TICK_SECONDS) game_reload_if_saved(game);
    }
}

static void run_view(Game *game, double seconds) {
    Shell *shell = game->shell;
    controls_apply(&game->window->controls, FOR_VIEW, &game->view_input);
    input_take(&game->view_input);
    game_draw(game, minf((float)shell->owed * TICK_RATE, 1), seconds);
    lua_pushnumber(game->view->L, seconds);
    call_view(game, "after_frame", 1);
    Viewpoint viewpoint = game_viewpoint(game);
    audio_pause(game->audio, play_paused(game));
    audio_listen(game->audio, game->world, viewpoint.eye, viewpoint.right);
}

bool play_frame(Game *game, double seconds) {
    Shell *shell = game->shell;
    shell->loading = false;
    window_poll(game->window);
    // The new code runs before the next picture.
    if (!is_driven(game) && game_reload_if_saved(game))
        shell->owed = fmax(shell->owed, TICK_SECONDS);
    if (!is_driven(game)) call_view(game, "before_ticks", 0);
    run_ticks(game, fmin(seconds, LONGEST_FRAME));
    run_view(game, fmin(seconds, LONGEST_FRAME));
    window_end_frame(game->window);
    present(game);
    return !game->window->closed;
}

bool play_begin(Game *game, PlayOptions options, Error *error) {
    game_watch(game);
    game->shell = heap_alloc(1, sizeof *game->shell);
    *game->shell = (Shell){.skip_title = options.skip_title, .owed = TICK_SECONDS, .speed = 1};
    game->audio = audio_open();
    if (game_open_display(game, false, error)) {
        game->window->typing.allowed = game->options.dev;
        game->shell->shown_at = clock_seconds();
        progress_watch(show_progress, game);
        if (game->options.replay || game_start_level(game, options.level, error)) return true;
    }
    play_end(game);
    return false;
}

void play_end(Game *game) {
    progress_watch(NULL, NULL);
    if (game->view) call_view(game, "save_settings", 0);
    audio_close(game->audio);
    game->audio = NULL;
    free(game->shell);
    game->shell = NULL;
}

bool play_paused(const Game *game) {
    return game->shell && (game->shell->paused || game->window->minimized);
}

bool play_next_frame(Game *game) {
    Shell *shell = game->shell;
    bool unseen = game->window->minimized;
    window_pause(shell->frame_start + (unseen ? UNSEEN_FRAME : SHORTEST_FRAME) - clock_seconds());
    double now = clock_seconds();
    double seconds = shell->loading || unseen || shell->frame_start == 0 ? TICK_SECONDS
                                                                         : now - shell->frame_start;
    shell->frame_start = now;
    return play_frame(game, seconds);
}

bool play_until_tick(Game *game) {
    Shell *shell = game->shell;
    while (play_paused(game) || shell->owed < TICK_SECONDS) {
        if (!play_next_frame(game)) return false;
    }
    shell->owed = fmin(shell->owed - TICK_SECONDS, LONGEST_FRAME);
    return true;
}

bool game_play_level(Game *game, PlayOptions options, Error *error) {
    if (!play_begin(game, options, error)) return false;
    while (play_next_frame(game)) continue;
    play_end(game);
    return true;
}
