// Preloaded, this makes Lua's library differ from the standard one in the way that is defined.
#include <dlfcn.h>
#include <lua.h>
#include <stdint.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

#if defined(VERSION)
lua_Number lua_version(lua_State *L) {
    return REAL(lua_version)(L) + 1;
}

#elif defined(OPCODES)
static lua_Writer real_writer;

// As if one instruction had been added before VARARGPREP, with which a chunk starts.
static int write_shifted(lua_State *L, const void *bytes, size_t size, void *context) {
    enum { VARARGPREP = 81 };
    const char *first = bytes;
    if (size < 4 || *first != VARARGPREP) return real_writer(L, bytes, size, context);
    return real_writer(L, &(char){VARARGPREP + 1}, 1, context) ||
           real_writer(L, first + 1, size - 1, context);
}

int lua_dump(lua_State *L, lua_Writer writer, void *context, int strip) {
    real_writer = writer;
    return REAL(lua_dump)(L, write_shifted, context, strip);
}

#elif defined(POINTERS)
// The manual promises only that different objects give different pointers.
const void *lua_topointer(lua_State *L, int index) {
    return (const void *)~(uintptr_t)REAL(lua_topointer)(L, index);
}

#elif defined(TABLES)
// As if a table had one more word at its start.
const void *lua_topointer(lua_State *L, int index) {
    void *const *object = REAL(lua_topointer)(L, index);
    return object + lua_istable(L, index);
}

#elif defined(STRINGS)
const void *lua_topointer(lua_State *L, int index) {
    void *const *object = REAL(lua_topointer)(L, index);
    return object + (lua_type(L, index) == LUA_TSTRING && lua_rawlen(L, index) == 0);
}

#elif defined(FRAMES)
int lua_getstack(lua_State *L, int level, lua_Debug *frame) {
    int found = REAL(lua_getstack)(L, level, frame);
    if (found) frame->i_ci = (void *)((void **)frame->i_ci + 1);
    return found;
}

#elif defined(HOOKS)
void lua_sethook(lua_State *L, lua_Hook hook, int mask, int count) {
    REAL(lua_sethook)(L, hook, mask & ~LUA_MASKCOUNT, count);
}

#elif defined(WEAK_TABLES)
int lua_gc(lua_State *L, int what, ...) {
    (void)L, (void)what;
    return 0;
}
#endif
