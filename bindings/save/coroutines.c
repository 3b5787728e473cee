#include "bindings/save/coroutines.h"

#include "bindings/vm/errors.h"
#include "bindings/vm/internals.h"

static lua_State *check_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return lua_tothread(L, 1);
}

// Pushes the function at that level of `thread`, or nil. Gives whether it is written in Lua.
static bool push_function(lua_State *L, lua_State *thread, int level, lua_Debug *frame) {
    if (!lua_getstack(thread, level, frame) || !lua_checkstack(thread, 1)) {
        lua_pushnil(L);
        return false;
    }
    lua_getinfo(thread, "f", frame);
    lua_xmove(thread, L, 1);
    return !lua_iscfunction(L, -1);
}

// frame(thread, level) gives the function there, if any, and for one in Lua the number of the
// instruction that it is in.
static int coroutines_frame(lua_State *L) {
    lua_Debug frame;
    if (!push_function(L, check_thread(L), (int)luaL_checkinteger(L, 2), &frame)) return 1;
    lua_pushinteger(L, internals_instruction(L, &frame));
    return 2;
}

// body(thread) gives the function of one that has not started.
static int coroutines_body(lua_State *L) {
    lua_State *thread = check_thread(L);
    if (lua_gettop(thread) != 1 || !lua_checkstack(thread, 1)) return 0;
    lua_pushvalue(thread, 1);
    lua_xmove(thread, L, 1);
    return 1;
}

static void pause_in_mod(lua_State *thread, lua_Debug *event) {
    lua_getinfo(thread, "S", event);
    if (!script_is_kernel(event)) lua_yield(thread, 0);
}

// step(thread, instruction) runs the instruction of that number, in the function where it is
// paused, and whatever of the kernel's follows. It pauses before the next that is a mod's. With no
// number it starts a new thread.
static int coroutines_step(lua_State *L) {
    lua_State *thread = check_thread(L);
    if (!lua_isnoneornil(L, 2)) {
        lua_Integer instruction = luaL_checkinteger(L, 2);
        lua_Debug frame;
        if (!push_function(L, thread, 0, &frame) || !internals_jump(L, &frame, instruction))
            return luaL_error(L, "it is not paused in such a function");
    }
    int results;
    lua_sethook(thread, pause_in_mod, LUA_MASKCOUNT, 1);
    int status = lua_resume(thread, L, 0, &results);
    lua_sethook(thread, NULL, 0, 0);
    return status == LUA_YIELD ? 0 : luaL_error(L, "it cannot be entered again");
}

// same_c_function(f, g) ignores their upvalues.
static int coroutines_same_c_function(lua_State *L) {
    lua_pushboolean(L, lua_iscfunction(L, 1) && lua_tocfunction(L, 1) == lua_tocfunction(L, 2));
    return 1;
}

void open_coroutines(lua_State *L) {
    script_module(L, "coroutines", "",
                  (luaL_Reg[]){{"frame", coroutines_frame},
                               {"body", coroutines_body},
                               {"step", coroutines_step},
                               {"same_c_function", coroutines_same_c_function},
                               {NULL, NULL}});
}
