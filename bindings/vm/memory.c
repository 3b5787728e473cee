// Lua's allocator. It numbers objects, and holds each mod to its share of memory.
#include "bindings/vm/script.h"

#include <assert.h>

// What a mod that is full may add: as a reload runs its files, and then so that the fix can run.
#define RELOAD_ROOM ((size_t)64 << 20)
#define PLAY_ROOM ((size_t)4 << 20)

// Each block starts with its owner and a serial number, which gives objects an order that no
// address affects.
typedef struct {
    uint64_t serial : 48, owner : 16;
} Header;

static bool may_grow(const Script *script, size_t owned, size_t more, size_t size) {
    if (!script->depth) return script->used + more <= SCRIPT_MEMORY + HELD_BACK;
    return owned + more <= MOD_MEMORY + script->grace &&
           script->used + more <= SCRIPT_MEMORY + script->grace &&
           arena_can_spare(script->arena, size + sizeof(Header), HELD_BACK / 2);
}

// How far over a limit `held` is, or would be with `room` more.
static size_t excess(size_t held, size_t room, size_t limit) {
    return held + room > limit ? held + room - limit : 0;
}

void script_make_room(Script *script, bool reloading) {
    size_t room = reloading ? RELOAD_ROOM : PLAY_ROOM, most = RELOAD_ROOM + (reloading ? room : 0);
    size_t grace = excess(script->used, room, SCRIPT_MEMORY);
    for (int owner = 1; owner < MOST_OWNERS; owner++) {
        size_t needed = excess(script->owned[owner], room, MOD_MEMORY);
        if (needed > grace) grace = needed;
    }
    script->grace = grace < most ? grace : most;
}

void *script_allocate(void *context, void *block, size_t old_size, size_t size) {
    Script *script = context;
    Header *old = block ? (Header *)block - 1 : NULL;
    size_t kind = old ? 0 : old_size;
    if (!old) old_size = 0;
    unsigned former = old ? old->owner : 0;
    unsigned owner = size > old_size && (script->owner || !old) ? script->owner : former;
    if (size > old_size && !may_grow(script, script->owned[owner], size - old_size, size))
        return NULL;
    Header *header = arena_resize(script->arena, old, old_size + sizeof *header,
                                  size ? size + sizeof *header : 0);
    if (size && !header) return NULL;
    script->used += size - old_size;
    script->owned[former] -= old_size;
    script->owned[owner] += size;
    if (!header) return NULL;
    *header = (Header){kind >= LUA_TTABLE && kind <= LUA_TTHREAD ? ++script->serial : 0, owner};
    return header + 1;
}

// Lua seeds its hash of strings from addresses, and has no call to set the seed. It decides when a
// table is rebuilt, and so which border `#t` finds in one with holes. This is how Lua 5.4's
// `global_State` starts.
typedef struct {
    lua_Alloc allocate;
    void *context;
    size_t totals[4], strings[2], registry[2];
    lua_Integer nil_value;
    size_t nil_tag;
    unsigned seed;
} LuaGlobals;
enum { GLOBALS_WORD = 3 }; // of a `lua_State`, which points to them

// Lua's first block is its state. It asks for the second once it has set the seed, and before it
// has hashed anything.
static void *allocate_with_fixed_seed(void *context, void *block, size_t old_size, size_t size) {
    Script *script = context;
    static_assert(LUA_VERSION_NUM == 504, "LuaGlobals must match Lua's");
    if (script->L) {
        LuaGlobals *globals = *(LuaGlobals **)((void **)script->L + GLOBALS_WORD);
        assert(globals->context == script);
        globals->seed = 0;
        lua_setallocf(script->L, script_allocate, script);
        return script_allocate(script, block, old_size, size);
    }
    char *state = script_allocate(script, block, old_size, size);
    if (state) script->L = (lua_State *)(state + LUA_EXTRASPACE);
    return state;
}

lua_State *script_new_state(Script *script) {
    return lua_newstate(allocate_with_fixed_seed, script);
}

uint64_t script_serial(lua_State *L, int index) {
    const char *object = lua_topointer(L, index);
    if (lua_type(L, index) == LUA_TTHREAD) object -= LUA_EXTRASPACE;
    if (lua_type(L, index) == LUA_TUSERDATA) object -= script_of(L)->userdata_offset;
    if (lua_iscfunction(L, index)) {
        // Without upvalues a C function is no object, only an address in the code.
        if (!lua_getupvalue(L, index, 1)) return (uint32_t)((uintptr_t)object & 0xfff);
        lua_pop(L, 1);
    }
    return ((const Header *)object)[-1].serial;
}

static Header *header_of_function(lua_State *L, int index) {
    bool is_lua = lua_isfunction(L, index) && !lua_iscfunction(L, index);
    return is_lua ? (Header *)lua_topointer(L, index) - 1 : NULL;
}

void script_charge_to(lua_State *L, int function) {
    Script *script = script_of(L);
    const Header *header = header_of_function(L, function);
    if (!header) return;
    script->owner = header->owner;
    if (!script->depth) script->handler = header->serial;
}

// Finds how far into its block a userdata's contents start, by the serial number before them.
void script_measure_userdata(lua_State *L) {
    Script *script = script_of(L);
    script->serial += UINT64_C(1) << 47;
    const Header *contents = lua_newuserdatauv(L, sizeof(Header), 0), *at = contents;
    while (at[-1].serial != script->serial) at--;
    script->serial -= UINT64_C(1) << 47;
    lua_pop(L, 1);
    script->userdata_offset = (contents - at) * (ptrdiff_t)sizeof(Header);
}
