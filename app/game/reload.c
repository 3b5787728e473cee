// Reloading: noticing saved files, and swapping in what they hold. Each part is first made ready
// beside the one in use, and none is swapped unless all are ready.
#include "app/game/game_state.h"
#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "base/log.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/memory.h"
#include "files/host/home.h"
#include "files/host/user.h"
#include "sim/refit.h"
#include "sim/world.h"

#include <stdlib.h>

static void watch_mods(Game *game) {
    Error error;
    for (; game->watched < game->host.mod_folders.count; game->watched++) {
        if (!watch_add_mod(game->watch, game->host.mod_folders.items[game->watched], &error))
            log_line("aggro: %s", error.message);
    }
    watch_add_origins(game->watch, &game->host.level_origins);
}

// The game plays on without it.
void game_watch(Game *game) {
    if (!game->options.dev) return;
    Error error;
    game->watch = watch_create(&error);
    if (!game->watch) {
        log_line("aggro: %s", error.message);
        return;
    }
    watch_mods(game);
    if (home_find()->shipped) watch_add_mods_folder(game->watch, home_find()->mods, &error);
    lua_State *L = game->host.simulation->L;
    if (!script_call(game->host.simulation, "shelf", 0, 1, &error)) return;
    // It is made, so that players can find it. A read-only home has none to watch.
    if (lua_isstring(L, -1) && user_make_folder(lua_tostring(L, -1), &error))
        watch_add_mods_folder(game->watch, lua_tostring(L, -1), &error);
    lua_pop(L, 1);
}

bool game_reload_if_saved(Game *game) {
    if (!game->watch) return false;
    model_cache_watch(&game->world->resources->models, game->watch);
    if (!watch_poll(game->watch)) return false;
    bool rewound = game->history && game->history->anchor >= 0;
    if (rewound) history_seek(game, game->history->anchor);
    Error shown;
    if (game_reload(game, &shown) && rewound && game->host.loop) game->host.loop->paused = false;
    watch_mods(game);
    return true;
}

static bool prepare_mods(Game *game, Error *error) {
    memory_make_room_for_reload(game->host.simulation);
    return script_call(game->host.simulation, "prepare_mods", 0, 0, error);
}

static bool prepare(Game *game, Error *error) {
    if (game->host.view) memory_make_room_for_reload(game->host.view);
    return prepare_mods(game, error) &&
           model_cache_prepare_reload(&game->world->resources->models, error) &&
           audio_prepare_reload(game->host.audio, error) && game_prepare_shaders(game, error) &&
           script_call(game->host.simulation, "prepare_reload", 0, 0, error) &&
           (!game->host.view || script_call(game->host.view, "prepare_reload", 0, 0, error));
}

// `refusal` is NULL to keep what was made ready.
static void finish_script(Script *script, const char *refusal) {
    Error error;
    if (!script) return;
    lua_pushstring(script->L, refusal);
    if (!script_call(script, "finish_reload", 1, 0, &error)) log_line("aggro: %s", error.message);
    memory_make_room_for_play(script);
}

bool simulation_reload(Game *game, Error *error) {
    bool keep = prepare_mods(game, error) &&
                script_call(game->host.simulation, "prepare_reload", 0, 0, error);
    finish_script(game->host.simulation, keep ? NULL : error->message);
    return keep;
}

bool game_reload(Game *game, Error *error) {
    if (game->recorder && game->recorder->recalling) return simulation_reload(game, error);
    size_t recorded = recorder_change(game, "reload", "", 0);
    // A file's top level declares actions.
    Input *inputs =
        heap_copy((Input[]){game->world->input, game->host.view_input}, 2 * sizeof *inputs);
    bool keep = prepare(game, error);
    if (keep) {
        refit_models(game->world);
    } else {
        recorder_void(game, recorded);
        game->world->input = inputs[0];
        game->host.view_input = inputs[1];
    }
    free(inputs);
    model_cache_finish_reload(&game->world->resources->models, keep);
    audio_finish_reload(game->host.audio, keep);
    if (game->host.renderer) renderer_finish_reload(game->host.renderer, keep);
    finish_script(game->host.view, keep ? NULL : error->message);
    finish_script(game->host.simulation, keep ? NULL : error->message);
    return keep;
}
