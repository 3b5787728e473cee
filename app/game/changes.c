// All that moves a simulation on: ticks, and the changes made between them. Each passes the
// recorder.
#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/heap.h"
#include "base/log.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *entry, *argument;
    size_t size;
    Error *error;
    bool ok;
} Change;

static int change_in_lua(lua_State *L) {
    Change *change = lua_touserdata(L, 1);
    lua_pushstring(L, change->entry);
    lua_pushlstring(L, change->argument, change->size);
    change->ok = script_call(script_of(L), "change", 2, 0, change->error);
    return 0;
}

bool simulation_change(Game *game, const char *entry, const char *argument, size_t size,
                       Error *error) {
    lua_State *L = game->host.simulation->L;
    Change change = {entry, argument, size, error, false};
    bool drives = game->recorder && strncmp(entry, "run_", 4) == 0;
    if (drives && game->recorder->driven) return error_set(error, "a script is driving already");
    if (drives) game->recorder->driven = true;
    lua_pushcfunction(L, change_in_lua);
    lua_pushlightuserdata(L, &change);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        error_set(error, "not enough memory");
        lua_pop(L, 1);
    }
    if (drives) game->recorder->driven = false;
    return change.ok;
}

bool game_change(Game *game, const char *entry, const char *argument, size_t size, Error *error) {
    size_t offset = recorder_change(game, entry, argument, size);
    bool ok = simulation_change(game, entry, argument, size, error);
    if (!ok && strncmp(entry, "run_", 4) != 0) recorder_void(game, offset);
    return ok;
}

// Each word is followed by a zero byte.
static bool change_with_words(Game *game, const char *entry, Words words, Error *error) {
    ARRAY(char) joined = {0};
    for (int i = 0; i < words.count; i++) {
        size_t at = joined.count, size = strlen(words.items[i]) + 1;
        array_resize(NULL, &joined, at + size);
        memcpy(joined.items + at, words.items[i], size);
    }
    bool ok = game_change(game, entry, joined.items, joined.count, error);
    array_free(NULL, &joined);
    return ok;
}

bool game_run_script(Game *game, Words arguments, Error *error) {
    return change_with_words(game, "run_script", arguments, error);
}

bool game_run_demo(Game *game, Error *error) {
    return game_change(game, "run_demo", "", 0, error);
}

bool game_start_level(Game *game, const char *level, Error *error) {
    return change_with_words(game, "start_level", (Words){&level, level != NULL}, error);
}

bool game_load(Game *game, const char *bytes, size_t size, Error *error) {
    return game_change(game, "load", bytes, size, error);
}

bool game_save(Game *game, const char *path, Error *error) {
    lua_State *L = game->host.simulation->L;
    lua_pushstring(L, path);
    return script_call(game->host.simulation, "save", 1, 0, error);
}

void game_before_tick(Game *game) {
    Error error;
    if (!script_call(game->host.simulation, "before_tick", 0, 0, &error))
        log_line("aggro: %s", error.message);
}

void game_tick(Game *game) {
    if (game->recorder) {
        recorder_tick(game);
        return;
    }
    game_before_tick(game);
    world_tick(game->world);
}
