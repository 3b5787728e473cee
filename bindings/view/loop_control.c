// aggro.game. A view that runs only to take a screenshot has no loop, and what it asks of that is
// ignored.
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"

#include <string.h>

static int game_pause(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    bool paused = optional_switch(L, "paused", loop && loop->paused);
    lua_pushboolean(L, loop && (loop->paused = paused));
    return 1;
}

static int game_freeze(lua_State *L) {
    double seconds = check_float(L, 1, "seconds", 0, 1);
    LoopControl *loop = host_of(L)->loop;
    if (loop) loop->frozen = fmax(loop->frozen, seconds);
    return 0;
}

static int input_block(lua_State *L) {
    LoopControl *loop = host_of(L)->loop;
    bool blocked = optional_switch(L, "blocked", loop && loop->blocked);
    lua_pushboolean(L, loop && (loop->blocked = blocked));
    return 1;
}

// Takes a name, a zero byte and packed options. The kernel has checked the name, which could
// otherwise be any file's path.
static int game_start(lua_State *L) {
    size_t size;
    const char *level = luaL_checklstring(L, 1, &size);
    LoopControl *loop = host_of(L)->loop;
    if (!loop) return 0;
    if (size > sizeof loop->level) script_fail(L, "game.start: the level's name is too long");
    memcpy(loop->level, level, size);
    loop->level_size = size;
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

void open_loop_control(lua_State *L) {
    script_module(L, "game", "game.",
                  (luaL_Reg[]){{"pause", game_pause},
                               {"freeze", game_freeze},
                               {"start", game_start},
                               {"restart", game_restart},
                               {"quit", game_quit},
                               {"launch", game_launch},
                               {"title", game_title},
                               {NULL, NULL}});
    script_module(L, "input", "input.", (luaL_Reg[]){{"block", input_block}, {NULL, NULL}});
}
