// What `aggro.sim.launch` needs of C: the view and the play loop, run offscreen by a driver.
#include "app/game/display.h"
#include "app/natives/openers.h"
#include "app/session/play.h"
#include "bindings/sim/input.h"
#include "bindings/vm/arguments.h"

static int launch_close(lua_State *L) {
    Session *session = session_of(L);
    if (play_of(session)) play_end(session);
    game_close_display(&session->game);
    return 0;
}

static int launch_open(lua_State *L) {
    Session *session = session_of(L);
    if (session->recorder)
        script_fail(L, "sim.launch: a run that is recorded cannot use the menus");
    launch_close(L);
    Error error;
    if (!play_begin(session, (PlayOptions){.unseen = true}, &error))
        script_fail(L, "sim.launch: %s", error.message);
    return 0;
}

static Session *launched_session(lua_State *L) {
    Session *session = session_of(L);
    if (!play_of(session) || !session->game.host.window->offscreen)
        script_fail(L, "the game has not been launched");
    return session;
}

// frame(control?, ticks?) runs one frame, with a tap of that control in it.
static int launch_frame(lua_State *L) {
    Session *session = launched_session(L);
    int ticks = (int)luaL_optinteger(L, 2, 1);
    if (!lua_isnoneornil(L, 1)) {
        lua_settop(L, 1);
        controls_tap(&session->game.host.window->controls, check_binding(L));
    }
    play_unseen_frame(session, ticks);
    return 0;
}

// Gives the view's packed report of its last frame, and whether it has asked to quit.
static int launch_report(lua_State *L) {
    const Host *host = &launched_session(L)->game.host;
    Error error;
    if (!script_call(host->view, "report", 0, 1, &error)) script_fail(L, "%s", error.message);
    size_t size;
    const char *bytes = lua_tolstring(host->view->L, -1, &size);
    lua_pop(host->view->L,
            1); // the view does not run, and so does not free it, before it is copied
    lua_pushlstring(L, bytes, size);
    lua_pushboolean(L, host->window->closed);
    return 2;
}

void open_launch(lua_State *L) {
    script_module(L, "launch", "sim.",
                  (luaL_Reg[]){{"open", launch_open},
                               {"close", launch_close},
                               {"frame", launch_frame},
                               {"report", launch_report},
                               {NULL, NULL}});
}
