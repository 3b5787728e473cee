#include "app/game/reload.h"

#include "app/game/display.h"
#include "base/heap.h"
#include "bindings/vm/memory.h"
#include "sim/refit.h"

#include <stdlib.h>

static bool prepare_mods(Script *simulation, Error *error) {
    memory_make_room_for_reload(simulation);
    return script_call(simulation, "prepare_mods", 0, 0, error);
}

static bool prepare_script(Script *script, Error *error) {
    return !script || script_call(script, "prepare_reload", 0, 0, error);
}

static bool prepare(Game *game, Error *error) {
    Host *host = &game->host;
    if (host->view) memory_make_room_for_reload(host->view);
    return prepare_mods(host->simulation, error) &&
           model_cache_prepare_reload(&game->world->resources->models, error) &&
           audio_prepare_reload(host->audio, error) && game_prepare_shaders(game, error) &&
           prepare_script(host->simulation, error) && prepare_script(host->view, error);
}

// `refusal` is NULL to keep what was made ready.
static void finish_script(Script *script, const char *refusal) {
    if (!script) return;
    lua_pushstring(script->L, refusal);
    kernel_call(script, "finish_reload", 1);
    memory_make_room_for_play(script);
}

bool game_reload_simulation(Game *game, Error *error) {
    Script *simulation = game->host.simulation;
    bool keep = prepare_mods(simulation, error) && prepare_script(simulation, error);
    finish_script(simulation, keep ? NULL : error->message);
    return keep;
}

bool game_reload(Game *game, Error *error) {
    Host *host = &game->host;
    // A file's top level declares actions.
    Input *inputs = heap_copy((Input[]){game->world->input, host->view_input}, 2 * sizeof *inputs);
    bool keep = prepare(game, error);
    if (keep) {
        refit_models(game->world);
    } else {
        game->world->input = inputs[0];
        host->view_input = inputs[1];
    }
    free(inputs);
    model_cache_finish_reload(&game->world->resources->models, keep);
    audio_finish_reload(host->audio, keep);
    if (host->renderer) renderer_finish_reload(host->renderer, keep);
    finish_script(host->view, keep ? NULL : error->message);
    finish_script(host->simulation, keep ? NULL : error->message);
    return keep;
}
