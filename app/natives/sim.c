// The parts of `aggro.sim` that need C.
#include "app/game/game_state.h"
#include "app/natives/openers.h"
#include "bindings/vm/arguments.h"
#include "files/host/output.h"
#include "system/clock.h"

static int sim_tick(lua_State *L) {
    game_tick(game_of(L));
    return 0;
}

static int sim_clock(lua_State *L) {
    lua_pushnumber(L, clock_seconds());
    return 1;
}

static int give_outcome(lua_State *L, bool ok, const Error *error) {
    if (ok) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, error->message);
    return 2;
}

static int sim_reload(lua_State *L) {
    Error error;
    return give_outcome(L, game_reload(game_of(L), &error), &error);
}

static int sim_screenshot(lua_State *L) {
    Error error;
    const char *path = check_string(L, 1, "path");
    bool ok = output_may_replace(path, OUTPUT_PICTURE, &error) &&
              game_screenshot(game_of(L), path, &error);
    return give_outcome(L, ok, &error);
}

static int sim_may_save(lua_State *L) {
    Error error;
    const char *path = check_string(L, 1, "path");
    return give_outcome(L, output_may_replace(path, OUTPUT_SAVE, &error), &error);
}

// finish(status) is for a script that ends the process, and gives the status to end it with.
static int sim_finish(lua_State *L) {
    Game *game = game_of(L);
    const Run *run = game->options.run;
    int status = (int)luaL_checkinteger(L, 1);
    game_close_outputs(game);
    lua_pushinteger(L, run ? run->conclude(run, status) : status);
    return 1;
}

void open_sim(lua_State *L) {
    script_module(L, "sim", "sim.",
                  (luaL_Reg[]){{"tick", sim_tick},
                               {"clock", sim_clock},
                               {"reload", sim_reload},
                               {"screenshot", sim_screenshot},
                               {"may_save", sim_may_save},
                               {"finish", sim_finish},
                               {NULL, NULL}});
}
