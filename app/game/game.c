#include "app/game/game.h"

#include "base/log.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/collector.h"
#include "sim/projectiles.h"
#include "sim/world.h"

void kernel_call(Script *script, const char *entry, int arguments) {
    Error error;
    if (!script_call(script, entry, arguments, 0, &error)) log_line("aggro: %s", error.message);
}

static void think(void *context) {
    Game *game = context;
    game->ticked = true;
    collector_keep_pace(game->host.simulation);
    kernel_call(game->host.simulation, "think", 0);
}

static int strike_in_lua(lua_State *L) {
    const Impact *impact = lua_touserdata(L, 1);
    push_actor(L, impact->victim);
    push_amount(L, impact->damage);
    push_actor(L, impact->source);
    push_vec3(L, impact->position);
    lua_pushinteger(L, impact->projectile);
    lua_pushstring(L, impact_zone(world_of(L), impact));
    kernel_call(script_of(L), "strike", 6);
    return 0;
}

static void strike(void *context, const Impact *impact) {
    const Game *game = context;
    lua_State *L = game->host.simulation->L;
    lua_pushcfunction(L, strike_in_lua);
    lua_pushlightuserdata(L, (void *)impact);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1); // there was no memory for the arguments
}

static bool load_mods(Script *simulation, const GameOptions *options, Error *error) {
    lua_State *L = simulation->L;
    lua_pushstring(L, options->base);
    lua_pushstring(L, options->game);
    push_words(L, options->mods);
    push_words(L, options->specs);
    lua_pushinteger(L, options->seed);
    lua_pushboolean(L, options->driven);
    lua_pushboolean(L, options->checking);
    return script_call(simulation, "open", 7, 0, error);
}

bool game_open(Game *game, const GameOptions *options, Error *error) {
    Host *host = &game->host;
    game->options = *options;
    host->dev = options->dev;
    host->profile_path = options->profile;
    if (!trace_file_open(&host->trace, options->trace, options->seed, error)) return false;
    World *world = game->world = world_create(options->threads, error);
    if (!world) return false;
    world->hooks = (WorldHooks){game, think, strike};
    ScriptOptions script = {
        .host = host, .world = world, .arena = world->arena, .openers = options->natives};
    host->simulation = script_create(&script, error);
    return host->simulation && load_mods(host->simulation, options, error);
}

bool game_close_outputs(Game *game) {
    Error error;
    bool traced = trace_file_close(&game->host.trace, &error);
    if (!traced) log_line("aggro: %s", error.message);
    bool profiled = profile_finish(game->world ? game->world->resources->profile : NULL, &error);
    if (!profiled) log_line("aggro: %s", error.message);
    return traced && profiled && !game->host.trace.cut_short;
}

void game_close(Game *game) {
    script_destroy(game->host.simulation);
    world_destroy(game->world);
    host_free(&game->host);
}

// It leaves the first tick to bake, on every thread, for those who are in the level already. Tools
// that only look at a game, and duels, do without.
static void bake_ahead_for(Game *game) {
    bool watched = game->host.loop && !game->options.driven;
    if (game->world->tick > 0 && (watched || (game->options.driven && game->options.threads > 1)))
        foresight_follow(&game->host.foresight, world_level(game->world), watched);
}

void game_before_tick(Game *game) {
    kernel_call(game->host.simulation, "before_tick", 0);
    bake_ahead_for(game);
}

bool game_save(Game *game, const char *path, Error *error) {
    lua_pushstring(game->host.simulation->L, path);
    return script_call(game->host.simulation, "save", 1, 0, error);
}
