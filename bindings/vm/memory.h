// Lua's allocator. It numbers objects, and holds each mod to its share of memory.
#pragma once

#include "bindings/vm/state.h"

// What one mod, and all of them together, may hold.
#define MOD_MEMORY ((size_t)512 << 20)
#define SCRIPT_MEMORY ((size_t)768 << 20)
// Beyond what mods may take, so that the world can go on and the kernel can report the fault.
#define HELD_BACK ((size_t)256 << 20)

// A `lua_Alloc`, whose context is the `Script`.
void *memory_allocate(void *context, void *block, size_t old_size, size_t size);

// As `lua_createtable` and `lua_newuserdatauv`, in the memory of packing.h if they fit.
void memory_push_packed_table(lua_State *L, int fields);
void *memory_push_packed_userdata(lua_State *L, size_t size, int user_values);

// Call one before a reload and the other after it, or a mod that has leaked up to its limit could
// not be fixed.
void memory_make_room_for_reload(Script *script);
void memory_make_room_for_play(Script *script);

// What is allocated from now on counts against the mod whose code made this function.
void memory_charge_to(lua_State *L, int function);

// Numbers tables, closures, threads and vectors in the order that they were made. Gives 0 for what
// is not allocated, such as a C function with no upvalues.
uint64_t memory_serial(lua_State *L, int index);
