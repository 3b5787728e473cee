// With these the kernel reads where a coroutine stands, and brings a new one to the same place. It
// never writes a frame: Lua makes each, as it is stepped through the calls.
#include "bindings/vm/internals.h"

#include "bindings/vm/script.h"

// How Lua 5.4's own structures start (lobject.h, lstate.h and lstrlib.c).
typedef struct {
    void *next;
    unsigned char type, marked, params, is_vararg, stack_size;
    int upvalue_count, constant_count, code_size, other_sizes[4], first_line, last_line;
    void *constants;
    const uint32_t *code;
} Prototype;

typedef struct {
    void *next;
    unsigned char type, marked, upvalue_count;
    void *gray;
    const Prototype *prototype;
} Closure;

typedef struct {
    void *function, *top, *previous, *next;
    const uint32_t *saved_pc;
} CallFrame;

typedef struct {
    const char *next, *pattern, *last_end;
} Match;

// How far `saved_pc` is past the instruction before which a hook has yielded. Releases differ.
static ptrdiff_t paused_ahead;

// Pushes the function at that level of `thread`. Gives its prototype, unless it is written in C.
static const Prototype *push_function(lua_State *L, lua_State *thread, int level,
                                      CallFrame **frame) {
    lua_Debug info;
    if (!lua_getstack(thread, level, &info) || !lua_checkstack(thread, 1)) {
        lua_pushnil(L);
        return NULL;
    }
    lua_getinfo(thread, "f", &info);
    lua_xmove(thread, L, 1);
    *frame = (CallFrame *)info.i_ci;
    return lua_iscfunction(L, -1) ? NULL : ((const Closure *)lua_topointer(L, -1))->prototype;
}

static lua_State *check_thread(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    return lua_tothread(L, 1);
}

// place(thread, level) gives the function there, if any, and for one in Lua the number of the
// instruction that it is in.
static int internals_place(lua_State *L) {
    CallFrame *frame;
    const Prototype *prototype =
        push_function(L, check_thread(L), (int)luaL_checkinteger(L, 2), &frame);
    if (!prototype) return 1;
    lua_pushinteger(L, frame->saved_pc - prototype->code);
    return 2;
}

// body(thread) gives the function of one that has not started.
static int internals_body(lua_State *L) {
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

static int step(lua_State *L, lua_State *thread) {
    int results;
    lua_sethook(thread, pause_in_mod, LUA_MASKCOUNT, 1);
    int status = lua_resume(thread, L, 0, &results);
    lua_sethook(thread, NULL, 0, 0);
    return status;
}

// step(thread, instruction) runs the instruction of that number, in the function where it is
// paused, and whatever of the kernel's follows. It pauses before the next that is a mod's. With no
// number it starts a new thread.
static int internals_step(lua_State *L) {
    lua_State *thread = check_thread(L);
    if (!lua_isnoneornil(L, 2)) {
        lua_Integer instruction = luaL_checkinteger(L, 2);
        CallFrame *frame;
        const Prototype *prototype = push_function(L, thread, 0, &frame);
        if (!prototype || instruction < 1 || instruction > prototype->code_size)
            return luaL_error(L, "it is not paused in such a function");
        frame->saved_pc = prototype->code + instruction - 1 + paused_ahead;
    }
    return step(L, thread) == LUA_YIELD ? 0 : luaL_error(L, "it cannot be entered again");
}

// same_code(f, g) is whether they are one C function, whatever their upvalues.
static int internals_same_code(lua_State *L) {
    lua_pushboolean(L, lua_iscfunction(L, 1) && lua_tocfunction(L, 1) == lua_tocfunction(L, 2));
    return 1;
}

// match(an iterator from string.gmatch, offset, matched) gives how far it is into its text, and
// whether a match ended there. If they are given, it sets them first.
static int internals_match(lua_State *L) {
    lua_settop(L, 3);
    size_t length;
    lua_getupvalue(L, 1, 1);
    const char *text = lua_tolstring(L, -1, &length);
    lua_getupvalue(L, 1, 3);
    Match *match = lua_touserdata(L, -1);
    if (!lua_isnil(L, 2)) {
        lua_Unsigned offset = (lua_Unsigned)luaL_checkinteger(L, 2);
        match->next = text + (offset > length ? length + 1 : offset);
        match->last_end = lua_toboolean(L, 3) ? match->next : NULL;
    }
    lua_pushinteger(L, match->next - text);
    lua_pushboolean(L, match->last_end == match->next);
    return 2;
}

// age(object) numbers tables, Lua functions and coroutines in the order that they were made.
static int internals_age(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)script_serial(L, 1));
    return 1;
}

static bool is_laid_out_as_expected(lua_State *L) {
    static const char SAMPLE[] =
        "\nreturn function()\ncoroutine.yield() end, string.gmatch('ab', 'b', 2)";
    enum { YIELD_AT = 3, CODE_SIZE = 4 };
    if (luaL_dostring(L, SAMPLE) != LUA_OK) return false;
    const Prototype *prototype = ((const Closure *)lua_topointer(L, -2))->prototype;
    if (prototype->first_line != 2 || prototype->last_line != 3) return false;
    int iterator = lua_gettop(L), results;
    for (int i = 1; i <= 3; i++) lua_getupvalue(L, iterator, i);
    const Match *match = lua_touserdata(L, -1);
    if (!match || match->next != lua_tostring(L, -3) + 1 || match->pattern != lua_tostring(L, -2))
        return false;

    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, iterator - 1);
    lua_xmove(L, thread, 1);
    CallFrame *frame;
    if (step(L, thread) != LUA_YIELD || !push_function(L, thread, 0, &frame)) return false;
    paused_ahead = frame->saved_pc - prototype->code;
    return lua_resume(thread, L, 0, &results) == LUA_YIELD && prototype->code_size == CODE_SIZE &&
           frame->saved_pc == prototype->code + YIELD_AT;
}

void open_internals(lua_State *L) {
    int native = lua_gettop(L);
    if (!is_laid_out_as_expected(L)) luaL_error(L, "this Lua library is not a standard Lua 5.4");
    lua_settop(L, native);
    script_module(L, "internals", "",
                  (luaL_Reg[]){{"place", internals_place},
                               {"body", internals_body},
                               {"step", internals_step},
                               {"same_code", internals_same_code},
                               {"match", internals_match},
                               {"age", internals_age},
                               {NULL, NULL}});
}
