#include "bindings/vm/collector.h"

#include <string.h>
#include <unistd.h>

// A small heap is collected by generations, which leaves old objects alone, so checkpoints share
// them. That now and then takes the whole heap in one go, which for a large one would be a hitch.
// So a large one is collected all the time, at the slowest pace that Lua has.
#define SMALL_HEAP ((size_t)6 << 20)
#define LARGE_HEAP ((size_t)12 << 20)
enum { YOUNG_PERCENT = 10, OLD_PERCENT = 40, NO_PAUSE = 100, SLOWEST = 1 };

void collector_keep_pace(Script *script) {
    if (script->used > LARGE_HEAP && script->by_generations) {
        lua_gc(script->L, LUA_GCINC, NO_PAUSE, SLOWEST, 0);
        script->by_generations = false;
    } else if (script->used < SMALL_HEAP && !script->by_generations) {
        lua_gc(script->L, LUA_GCGEN, YOUNG_PERCENT, OLD_PERCENT);
        script->by_generations = true;
    }
}

void push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_newtable(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->weak_key);
    lua_pushstring(L, mode);
    lua_rawset(L, -3);
    lua_setmetatable(L, -2);
}

static int native_weak(lua_State *L) {
    push_weak_table(L, luaL_checkstring(L, 1));
    return 1;
}

// A mod could add `__mode` to a metatable that is already in use. When that table emptied would
// differ between runs, and a fault in Lua 5.4 lets it make the collector free what is still held.
// Lua knows the key by its address alone, and never frees it. So we give that string other letters,
// which nobody can guess, and any later "__mode" is a new string with no meaning.
static void hide_weak_key(lua_State *L) {
    size_t length;
    lua_pushliteral(L, "__mode");
    char *letters = (char *)lua_tolstring(L, -1, &length);
    if (getentropy(letters, length) != 0) memcpy(letters, (const void *)&letters, length);
    for (size_t i = 0; i < length; i++) letters[i] |= (char)0x80; // no zero may end it early
    script_of(L)->weak_key = luaL_ref(L, LUA_REGISTRYINDEX);
}

void open_collector(lua_State *L) {
    hide_weak_key(L);
    script_register(L, "", (luaL_Reg[]){{"weak", native_weak}, {NULL, NULL}});
    if (script_of(L)->is_view) return;
    lua_gc(L, LUA_GCGEN, YOUNG_PERCENT, OLD_PERCENT);
    script_of(L)->by_generations = true;
}
