#include "app/game/game.h"

#include "app/game/game_state.h"
#include "app/natives/natives.h"
#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "base/log.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/collector.h"
#include "bindings/vm/watchdog.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

// The kernel catches what mods raise, so a failure here is its own, or a lack of memory.
static void call_kernel(Game *game, const char *entry, int arguments) {
    Error error;
    if (!script_call(game->host.simulation, entry, arguments, 0, &error))
        log_line("aggro: %s", error.message);
}

static void think(void *game) {
    if (((Game *)game)->options.run) ((Game *)game)->options.run->ticked = true;
    collector_keep_pace(((Game *)game)->host.simulation);
    call_kernel(game, "think", 0);
}

static int strike_in_lua(lua_State *L) {
    const Impact *impact = lua_touserdata(L, 1);
    push_actor(L, impact->victim);
    push_amount(L, impact->damage);
    push_actor(L, impact->source);
    push_vec3(L, impact->position);
    call_kernel(game_of(L), "strike", 4);
    return 0;
}

static void strike(void *game, const Impact *impact) {
    lua_State *L = ((Game *)game)->host.simulation->L;
    lua_pushcfunction(L, strike_in_lua);
    lua_pushlightuserdata(L, (void *)impact);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1); // there was no memory for the arguments
}

static void push_words(lua_State *L, Words words) {
    lua_createtable(L, words.count, 0);
    for (int i = 0; i < words.count; i++) {
        lua_pushstring(L, words.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static bool load_mods(Game *game, const GameOptions *options, Error *error) {
    lua_State *L = game->host.simulation->L;
    lua_pushstring(L, options->base);
    lua_pushstring(L, options->game);
    push_words(L, options->mods);
    push_words(L, options->specs);
    lua_pushinteger(L, options->seed);
    lua_pushboolean(L, options->driven);
    lua_pushboolean(L, options->checking);
    return script_call(game->host.simulation, "open", 7, 0, error);
}

Game *game_open(const GameOptions *options, Error *error) {
    Game *game = heap_alloc(1, sizeof *game);
    game->options = *options;
    game->host.dev = options->dev;
    game->host.profile_path = options->profile;
    if (options->rewinds) game->history = heap_copy(&(History){.anchor = -1}, sizeof(History));
    game->world = trace_file_open(&game->host.trace, options->trace, options->seed, error) &&
                          recorder_open(game, error)
                      ? world_create(options->threads, error)
                      : NULL;
    if (game->world) {
        game->world->hooks = (WorldHooks){game, think, strike};
        game->host.simulation = script_create(
            &(ScriptOptions){&game->host, game->world, game->world->arena, false, NATIVES}, error);
    }
    if (game->host.simulation && load_mods(game, options, error)) {
        if (game->recorder) game->recorder->recalling = false;
        return game;
    }
    game_close(game);
    return NULL;
}

bool game_lose_output(const Game *game, const Error *error) {
    log_line("aggro: %s", error->message);
    if (game->options.run) game->options.run->unwritten = true;
    return false;
}

bool game_close_outputs(Game *game) {
    Error error;
    Profile *profile = game->world ? game->world->resources->profile : NULL;
    bool recorded = recorder_close(game, &error) || game_lose_output(game, &error);
    if (game->host.trace.cut_short && game->options.run) game->options.run->unwritten = true;
    bool traced = trace_file_close(&game->host.trace, &error) || game_lose_output(game, &error);
    bool profiled = profile_finish(profile, &error) || game_lose_output(game, &error);
    return recorded && traced && profiled;
}

bool game_close(Game *game) {
    if (!game) return true;
    bool written = game_close_outputs(game);
    history_free(game);
    game_close_display(game);
    watch_destroy(game->watch);
    script_destroy(game->host.simulation);
    world_destroy(game->world);
    host_free(&game->host);
    free(game);
    return written;
}
