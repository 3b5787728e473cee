#include "app/commands/model/viewer.h"

#include "app/game/display.h"
#include "app/game/mod_watch.h"
#include "system/clock.h"

#define LONGEST_FRAME 0.25
#define SHORTEST_FRAME (1.0 / 60)

// A reload that fails leaves the model as it was, and the view shows why.
static void show_frame(Session *session, ModWatch *watch, double seconds) {
    Game *game = &session->game;
    window_poll(game->host.window);
    if (mod_watch_poll(watch, game)) {
        session_reload(session, &(Error){0});
        mod_watch_update(watch, game);
    }
    game_draw(game, 1, seconds);
    window_end_frame(game->host.window);
    renderer_show(game->host.renderer);
    window_present(game->host.window);
}

bool viewer_run(Session *session, const ModelRequest *request, Error *error) {
    Game *game = &session->game;
    if (!model_tool(game->host.simulation, "commands.model.stage", request, error) ||
        !game_open_display(game, !request->window, error) ||
        !model_tool(game->host.view, "commands.model.viewer", request, error))
        return false;
    if (!request->window) return game_screenshot(game, request->screenshot, error);
    ModWatch watch = {0};
    mod_watch_start(&watch, game);
    for (double last = clock_seconds(), seconds = 0; !game->host.window->closed;) {
        show_frame(session, &watch, fmin(seconds, LONGEST_FRAME));
        window_pause(last + SHORTEST_FRAME - clock_seconds());
        seconds = clock_seconds() - last;
        last += seconds;
    }
    mod_watch_stop(&watch);
    return true;
}
