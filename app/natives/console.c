// The console's two ends: what is typed in the view, and its way into the simulation.
#include "app/natives/openers.h"
#include "app/session/session.h"
#include "bindings/vm/arguments.h"

static Typing *typing_of(lua_State *L) {
    return &host_of(L)->window->typing;
}

// Takes the next keystroke: its text, and whether that is a key's name.
static int console_typed(lua_State *L) {
    Typing *typing = typing_of(L);
    if (typing->taken == typing->count) {
        typing->taken = typing->count = 0;
        return 0;
    }
    const Keystroke *stroke = &typing->strokes[typing->taken++];
    lua_pushstring(L, stroke->text);
    lua_pushboolean(L, stroke->is_key);
    return 2;
}

// open(open?) gives whether it is.
static int console_open(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) typing_activate(typing_of(L), lua_toboolean(L, 1));
    lua_pushboolean(L, typing_of(L)->active);
    return 1;
}

// evaluate(line) runs it between ticks. What it printed is then there to be asked for.
static int console_evaluate(lua_State *L) {
    Viewpoint viewpoint = host_viewpoint(host_of(L));
    check_string(L, 1, "line");
    lua_pushlstring(L, (const char *)(Vec3[]){viewpoint.eye, viewpoint.forward}, 2 * sizeof(Vec3));
    lua_pushvalue(L, 1);
    lua_concat(L, 2);
    Error error;
    if (!session_change(session_of(L), CHANGE_CONSOLE, lua_tostring(L, -1), lua_rawlen(L, -1),
                        &error))
        script_fail(L, "%s", error.message);
    return 0;
}

void open_console(lua_State *L) {
    script_module(L, "console", "",
                  (luaL_Reg[]){{"typed", console_typed},
                               {"open", console_open},
                               {"evaluate", console_evaluate},
                               {NULL, NULL}});
}
