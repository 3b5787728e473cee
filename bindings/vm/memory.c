#include "bindings/vm/memory.h"

#include "bindings/vm/internals.h"

#include <string.h>

// What a mod that is full may add: as a reload runs its files, and then so that the fix can run.
#define RELOAD_ROOM ((size_t)64 << 20)
#define PLAY_ROOM ((size_t)4 << 20)

// Each block starts with its owner and a serial number, which gives objects an order that no
// address affects.
typedef struct {
    uint64_t serial : 47, is_packed : 1, owner : 16;
} Header;

static bool may_grow(const Script *script, size_t owned, size_t more, size_t size) {
    if (!script->depth) return script->used + more <= SCRIPT_MEMORY + HELD_BACK;
    return owned + more <= MOD_MEMORY + script->extra_room &&
           script->used + more <= SCRIPT_MEMORY + script->extra_room &&
           arena_can_spare(script->arena, size + sizeof(Header), HELD_BACK / 2);
}

// How far over a limit `held` is, or would be with `room` more.
static size_t excess(size_t held, size_t room, size_t limit) {
    return held + room > limit ? held + room - limit : 0;
}

static void make_room(Script *script, size_t room, size_t most) {
    size_t extra = excess(script->used, room, SCRIPT_MEMORY);
    for (int owner = 1; owner < MOST_OWNERS; owner++) {
        size_t needed = excess(script->owned[owner], room, MOD_MEMORY);
        if (needed > extra) extra = needed;
    }
    script->extra_room = extra < most ? extra : most;
}

void memory_make_room_for_reload(Script *script) {
    make_room(script, RELOAD_ROOM, 2 * RELOAD_ROOM);
}

void memory_make_room_for_play(Script *script) {
    make_room(script, PLAY_ROOM, RELOAD_ROOM);
}

// The error that follows may jump out of a function that is packing.
static void *refuse(Script *script) {
    script->is_packing = false;
    return NULL;
}

// As `arena_resize`, for a block that is in the packing. It never stays there.
static Header *unpack(Script *script, Header *old, size_t old_size, size_t size) {
    Header *moved = arena_resize(script->arena, NULL, 0, size);
    if (size && !moved) return NULL;
    if (size) memcpy(moved, old, old_size < size ? old_size : size);
    packing_give_back(&script->packing, old, old_size);
    return moved;
}

void *memory_allocate(void *context, void *block, size_t old_size, size_t size) {
    Script *script = context;
    Header *old = block ? (Header *)block - 1 : NULL;
    size_t kind = old ? 0 : old_size;
    if (!old) old_size = 0;
    unsigned former = old ? old->owner : 0;
    unsigned owner = size > old_size && (script->owner || !old) ? script->owner : former;
    if (size > old_size && !may_grow(script, script->owned[owner], size - old_size, size))
        return refuse(script);
    size_t had = old_size + sizeof(Header), needs = size ? size + sizeof(Header) : 0;
    bool packs = script->is_packing && !old && size && needs <= LARGEST_PACKED;
    Header *header = packs                   ? packing_take(&script->packing, script->arena, needs)
                     : old && old->is_packed ? unpack(script, old, had, needs)
                                             : arena_resize(script->arena, old, had, needs);
    if (size && !header) return refuse(script);
    script->used += size - old_size;
    script->owned[former] -= old_size;
    script->owned[owner] += size;
    if (!header) return NULL;
    *header =
        (Header){kind >= LUA_TTABLE && kind <= LUA_TTHREAD ? ++script->serial : 0, packs, owner};
    return header + 1;
}

void memory_push_packed_table(lua_State *L, int fields) {
    script_of(L)->is_packing = true;
    lua_createtable(L, 0, fields);
    script_of(L)->is_packing = false;
}

void *memory_push_packed_userdata(lua_State *L, size_t size, int user_values) {
    script_of(L)->is_packing = true;
    void *contents = lua_newuserdatauv(L, size, user_values);
    script_of(L)->is_packing = false;
    return contents;
}

static const Header *header_of(lua_State *L, int index) {
    return (const Header *)internals_block(L, index) - 1;
}

uint64_t memory_serial(lua_State *L, int index) {
    if (lua_type(L, index) < LUA_TTABLE) return 0;
    if (lua_iscfunction(L, index)) {
        if (!lua_getupvalue(L, index, 1)) return 0;
        lua_pop(L, 1);
    }
    return header_of(L, index)->serial;
}

void memory_charge_to(lua_State *L, int function) {
    const Header *header = internals_closure_block(L, function);
    if (!header) return;
    header--;
    Script *script = script_of(L);
    script->owner = header->owner;
    if (!script->depth) script->handler = header->serial;
}
