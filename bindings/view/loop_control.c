// aggro.game, aggro.window and the mouse. A view that runs only to take a screenshot has no loop,
// and what it asks for is ignored.
#include "bindings/host/host.h"
#include "bindings/view/openers.h"
#include "bindings/vm/arguments.h"

#include <stdio.h>

enum { MOST_WINDOW_UNITS = 8192 };

static Window *window_of(lua_State *L) {
    return host_of(L)->window;
}

// For a function that sets a switch if it is given a value.
static bool optional_switch(lua_State *L, const char *name, bool now) {
    if (lua_isnoneornil(L, 1)) return now;
    if (!lua_isboolean(L, 1)) fail_argument(L, 1, name, "true or false");
    return lua_toboolean(L, 1);
}

static int game_pause(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    bool paused = optional_switch(L, "paused", loop && loop->paused);
    lua_pushboolean(L, loop && (loop->paused = paused));
    return 1;
}

static int input_block(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    bool blocked = optional_switch(L, "blocked", loop && loop->blocked);
    lua_pushboolean(L, loop && (loop->blocked = blocked));
    return 1;
}

// The kernel has checked the name, which could otherwise be any file's path.
static int game_start(lua_State *L) {
    const char *level = check_string(L, 1, "level");
    LoopControl *loop = host_of(L)->loop;
    if (!loop) return 0;
    snprintf(loop->level, sizeof loop->level, "%s", level);
    loop->level_request = LEVEL_START;
    return 0;
}

static int game_restart(lua_State *L) {
    check_playing(L);
    if (host_of(L)->loop) host_of(L)->loop->level_request = LEVEL_RESTART;
    return 0;
}

static int game_quit(lua_State *L) {
    check_playing(L);
    window_of(L)->closed = true;
    return 0;
}

static int game_launch(lua_State *L) {
    const LoopControl *loop = host_of(L)->loop;
    lua_pushstring(L, !loop ? "screenshot" : loop->skip_title ? "level" : "title");
    return 1;
}

static int game_title(lua_State *L) {
    lua_pushstring(L, window_title(window_of(L)));
    return 1;
}

static int native_fullscreen(lua_State *L) {
    Window *window = window_of(L);
    window_set_fullscreen(window, optional_switch(L, "fullscreen", window_is_fullscreen(window)));
    lua_pushboolean(L, window_is_fullscreen(window));
    return 1;
}

static int native_resize(lua_State *L) {
    int width = (int)check_number(L, 1, "width", LEAST_WIDTH, MOST_WINDOW_UNITS),
        height = (int)check_number(L, 2, "height", LEAST_HEIGHT, MOST_WINDOW_UNITS);
    window_resize(window_of(L), width, height);
    return 0;
}

static int native_density(lua_State *L) {
    lua_pushnumber(L, window_density(window_of(L)));
    return 1;
}

static int native_minimized(lua_State *L) {
    lua_pushboolean(L, window_of(L)->minimized);
    return 1;
}

static int push_pair(lua_State *L, float x, float y) {
    lua_pushnumber(L, x);
    lua_pushnumber(L, y);
    return 2;
}

static int input_mouse(lua_State *L) {
    return push_pair(L, window_of(L)->mouse_x, window_of(L)->mouse_y);
}

static int input_pointer(lua_State *L) {
    return push_pair(L, window_of(L)->pointer_x, window_of(L)->pointer_y);
}

static int input_wheel(lua_State *L) {
    lua_pushnumber(L, window_of(L)->wheel);
    return 1;
}

// capture(captured?) gives whether the window holds the mouse.
static int input_capture(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) window_capture_mouse(window_of(L), lua_toboolean(L, 1));
    lua_pushboolean(L, window_of(L)->captured);
    return 1;
}

// rename(from, to), for the kernel alone, gives true or nil and the reason.
static int native_rename(lua_State *L) {
    const char *from = check_string(L, 1, "from"), *to = check_string(L, 2, "to");
    return luaL_fileresult(L, rename(from, to) == 0, NULL);
}

void open_loop_control(lua_State *L) {
    script_module(L, "game", "game.",
                  (luaL_Reg[]){{"pause", game_pause},
                               {"start", game_start},
                               {"restart", game_restart},
                               {"quit", game_quit},
                               {"launch", game_launch},
                               {"title", game_title},
                               {NULL, NULL}});
    script_module(L, "window", "window.",
                  (luaL_Reg[]){{"fullscreen", native_fullscreen},
                               {"resize", native_resize},
                               {"density", native_density},
                               {"minimized", native_minimized},
                               {NULL, NULL}});
    script_register(L, "", (luaL_Reg[]){{"rename", native_rename}, {NULL, NULL}});
    lua_getfield(L, -1, "input");
    script_register(L, "input.",
                    (luaL_Reg[]){{"block", input_block},
                                 {"mouse", input_mouse},
                                 {"pointer", input_pointer},
                                 {"wheel", input_wheel},
                                 {"capture", input_capture},
                                 {NULL, NULL}});
    lua_pop(L, 1);
}
