// The parts of `aggro.sim`, the API of driver scripts, that need C.
#include "app/game/display.h"
#include "app/natives/openers.h"
#include "app/session/play.h"
#include "bindings/vm/arguments.h"
#include "files/host/output.h"
#include "system/clock.h"

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/lsan_interface.h>
#endif

// A driver does not come back until it ends, so when one is replayed in a window its ticks draw the
// frames.
static int sim_tick(lua_State *L) {
    Session *session = session_of(L);
    if (play_of(session) && recorder_is_driven(session->recorder) && !play_until_tick(session))
        state_stop_driver(&session->recorder->state);
    session_tick(session);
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
    return give_outcome(L, session_reload(session_of(L), &error), &error);
}

static int sim_screenshot(lua_State *L) {
    Error error;
    const char *path = check_string(L, 1, "path");
    bool ok = output_may_replace(path, OUTPUT_PICTURE, &error) &&
              game_screenshot(&session_of(L)->game, path, &error);
    return give_outcome(L, ok, &error);
}

static int sim_may_save(lua_State *L) {
    Error error;
    const char *path = check_string(L, 1, "path");
    return give_outcome(L, output_may_replace(path, OUTPUT_SAVE, &error), &error);
}

// finish(status) is for a script that ends the process, and gives the status to end it with.
static int sim_finish(lua_State *L) {
    Run *run = session_of(L)->game.options.run;
    int status = (int)luaL_checkinteger(L, 1);
    session_close_outputs(session_of(L));
#if defined(__SANITIZE_ADDRESS__)
    // The world stays open, and only the arena, which the leak check does not search, points here.
    __lsan_ignore_object(world_of(L)->resources);
#endif
    lua_pushinteger(L, run ? run_conclude(run, status) : status);
    return 1;
}

void open_driver(lua_State *L) {
    script_module(L, "sim", "sim.",
                  (luaL_Reg[]){{"tick", sim_tick},
                               {"clock", sim_clock},
                               {"reload", sim_reload},
                               {"screenshot", sim_screenshot},
                               {"may_save", sim_may_save},
                               {"finish", sim_finish},
                               {NULL, NULL}});
}
