// One Lua state with the kernel in it. A game has two: the simulation's, which lives in the world's
// arena, and the view's. The kernel (`kernel/*.lua`) is trusted; mods reach C only through it.
#pragma once

#include "sim/state/state.h"

#include <lauxlib.h>
#include <lua.h>
#include <stddef.h>

// What one mod, and all of them together, may hold.
#define MOD_MEMORY ((size_t)512 << 20)
#define SCRIPT_MEMORY ((size_t)768 << 20)
// Beyond what mods may take, so that the world can go on and the kernel can report the fault.
#define HELD_BACK ((size_t)256 << 20)
enum { MOST_OWNERS = 1024 };

// What natives need of the program. The vm only carries it.
typedef struct Host Host;

typedef struct {
    lua_State *L;
    Host *host;
    World *world;
    Arena *arena;
    bool is_view;
    bool defining;    // a file's top level is running
    int depth;        // of calls into mods
    bool fenced;      // the view is drawing in the middle of a tick, and must not look at the world
    uint64_t handler; // the serial number of the function that the outermost of them called
    unsigned owner;   // the mod whose code is running, or 0 for the kernel
    size_t used, owned[MOST_OWNERS];
    size_t grace;        // is added to the limits
    bool by_generations; // is how the heap is being collected
    uint64_t serial;     // of the last object made
    lua_Integer shown;   // objects that `tostring` has numbered
    ptrdiff_t userdata_offset;
    int entries, handles, actor_meta, fields_meta, vec3_meta, weak_key; // in the registry
} Script;

static inline Script *script_of(lua_State *L) {
    return *(Script **)lua_getextraspace(L);
}

static inline World *world_of(lua_State *L) {
    return script_of(L)->world;
}

typedef enum { IN_SIMULATION = 1, IN_VIEW = 2, IN_BOTH = IN_SIMULATION | IN_VIEW } Sides;

typedef struct {
    void (*open)(lua_State *L); // adds natives to the table on top of the stack
    Sides sides;
} Opener;

typedef struct {
    Host *host;
    World *world;
    Arena *arena;
    bool is_view;
    const Opener *openers; // ends with one whose `open` is NULL
} ScriptOptions;

Script *script_create(const ScriptOptions *options, Error *error);
void script_destroy(Script *script);

// Calls one of the kernel's entry points, with arguments from the top of `script->L`'s stack.
bool script_call(Script *script, const char *entry, int arguments, int results, Error *error);

void *script_allocate(void *context, void *block, size_t old_size, size_t size);
// An empty state in the script's arena, whose tables are laid out alike in every process.
lua_State *script_new_state(Script *script);
void script_measure_userdata(lua_State *L);
// Call it before a reload and after it, or a mod that has leaked up to its limit could not be
// mended.
void script_make_room(Script *script, bool reloading);
// What is allocated from now on counts against the mod whose code made this function.
void script_charge_to(lua_State *L, int function);

// Numbers tables, functions, threads and vectors in the order that they were made.
uint64_t script_serial(lua_State *L, int index);

bool script_is_kernel(const lua_Debug *frame);
// Finds the innermost Lua function, from `level` out, that is not the kernel's. Returns its level
// or -1.
int script_caller(lua_State *L, int level, lua_Debug *frame);

// Raises an error at that function's file and line.
__attribute__((noreturn)) void script_fail(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// Adds functions to the table on top of the stack. Each knows its own name, for errors.
void script_register(lua_State *L, const char *prefix, const luaL_Reg *functions);
// The same into the field `name` of the table on top, which is made if it is not there.
void script_module(lua_State *L, const char *name, const char *prefix, const luaL_Reg *functions);
