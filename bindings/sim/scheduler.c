// Gives each actor its turn: its state's `update`, and then its `run` if that is due. The kernel
// posts here what the loop needs of each mind, because reading ten thousand minds' own tables costs
// more than their scripts do.
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/guard.h"
#include "sim/actor/actor.h"
#include "sim/world.h"

typedef struct {
    double wake;    // the tick on which `run` goes on
    ActorRef mover; // but not while this one is moving
    bool thinking;
    // Only to fetch memory early, so they may be out of date.
    const char *handle, *tables[3]; // its metatable, its fields and its data
} Turn;

typedef struct {
    ARRAY(Turn) by_slot;
    const void *actors, *states; // the tables below
    uint32_t next, count;        // in spawn order
} Turns;

// The tables go by 1 more than the slot.
enum { TURNS = 2, ACTORS, STATES, STATE_NAMES };
// The stack of `scheduler_run`: its arguments, and what it keeps at hand.
enum {
    STOPPED = 1,
    CHANGING,
    CONCLUDE,
    RESUME,
    TIMED,
    CALL_TIMED,
    DESCRIBE,
    UPDATE_KEY,
    STATE,
    UPDATE
};
// How many turns early an actor's memory is asked for.
enum { FAR_AHEAD = 8, NEAR_AHEAD = 4, LINE = 64 };

static Turns *turns_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(TURNS));
}

static void store(lua_State *L, int table, uint32_t slot, int value) {
    lua_pushvalue(L, value);
    lua_rawseti(L, lua_upvalueindex(table), slot + 1);
}

// post(actor, state or false, its name or false, wake, mover or nil)
static int turns_post(lua_State *L) {
    Turns *turns = turns_of(L);
    const Handle *handle = check_handle(L, 1, "actor"), *mover = to_tagged(L, 5, TAG_ACTOR);
    if (!handle_exists(L, handle)) return 0;
    uint32_t slot = handle->ref.slot;
    store(L, ACTORS, slot, 1);
    store(L, STATES, slot, 2);
    store(L, STATE_NAMES, slot, 3);
    while (turns->by_slot.count <= slot)
        array_push(script_of(L)->arena, &turns->by_slot, (Turn){0});
    Turn turn = {lua_tonumber(L, 4), mover ? mover->ref : (ActorRef){0}, lua_toboolean(L, 2),
                 .handle = (const char *)handle};
    lua_getmetatable(L, 1);
    lua_getfield(L, -1, "__index");
    lua_getfield(L, -1, "data");
    for (int i = 0; i < 3; i++) turn.tables[i] = lua_topointer(L, i - 3);
    turns->by_slot.items[slot] = turn;
    return 0;
}

// drop(actor) needs no memory.
static int turns_drop(lua_State *L) {
    Turns *turns = turns_of(L);
    uint32_t slot = check_actor(L, 1, "actor");
    if (slot < turns->by_slot.count) turns->by_slot.items[slot] = (Turn){0};
    for (int table = ACTORS; table <= STATE_NAMES; table++) {
        lua_pushnil(L);
        if (lua_rawgeti(L, lua_upvalueindex(table), slot + 1) != LUA_TNIL)
            store(L, table, slot, -2);
    }
    return 0;
}

// Those who are spawned from now on wait for the next tick.
static int turns_begin(lua_State *L) {
    turns_of(L)->next = 0;
    turns_of(L)->count = world_of(L)->order.count;
    turns_of(L)->actors = lua_topointer(L, lua_upvalueindex(ACTORS));
    turns_of(L)->states = lua_topointer(L, lua_upvalueindex(STATES));
    world_begin_pass(world_of(L), PASS_STATES);
    return 0;
}

// The actor whose turn it last was, unless it is gone.
static int turns_current(lua_State *L) {
    const World *world = world_of(L);
    uint32_t next = turns_of(L)->next;
    if (next == 0 || next > world->order.count) return 0;
    lua_rawgeti(L, lua_upvalueindex(ACTORS), world->order.items[next - 1] + 1);
    return 1;
}

static const Turn *turn_at(const Turns *turns, const World *world, uint32_t index) {
    if (index >= world->order.count || world->order.items[index] >= turns->by_slot.count)
        return NULL;
    const Turn *turn = &turns->by_slot.items[world->order.items[index]];
    return turn->thinking ? turn : NULL;
}

// In Lua 5.4, these words of a table point to its list and to its fields. If that changes, or the
// table has been freed, something useless is fetched and no more: the arena is never unmapped.
enum { LIST_WORD = 2, FIELDS_WORD = 3, LIST_ITEM_SIZE = 16 };

__attribute__((no_sanitize_address)) static uintptr_t part_of(const void *table, int word) {
    uintptr_t part;
    __builtin_memcpy(&part, (const uintptr_t *)table + word, sizeof part);
    return part;
}

// Most of a short script's time would go in waiting for its handle, its data and its actor. GCC
// drops a call that only fetches, unless it is inlined.
__attribute__((always_inline)) static inline void fetch_ahead(const Turns *turns,
                                                              const World *world, uint32_t index) {
    const Turn *turn = turn_at(turns, world, index + FAR_AHEAD);
    if (turn) {
        uint32_t slot = world->order.items[index + FAR_AHEAD];
        __builtin_prefetch(turn->handle - LINE);
        __builtin_prefetch(turn->handle + 16);
        __builtin_prefetch((void *)(part_of(turns->actors, LIST_WORD) + slot * LIST_ITEM_SIZE));
        __builtin_prefetch((void *)(part_of(turns->states, LIST_WORD) + slot * LIST_ITEM_SIZE));
        __builtin_prefetch((void *)((uintptr_t)turn + FAR_AHEAD * sizeof *turn));
#pragma GCC unroll 3
        for (size_t i = 0; i < COUNT_OF(turn->tables); i++) {
            __builtin_prefetch(turn->tables[i]);
            __builtin_prefetch(turn->tables[i] + 40);
        }
        __builtin_prefetch(actor_at(world, slot));
        __builtin_prefetch(motion_at(world, slot));
        __builtin_prefetch(&motion_at(world, slot)->within);
    }
    turn = turn_at(turns, world, index + NEAR_AHEAD);
    if (!turn) return;
#pragma GCC unroll 3
    for (size_t i = 0; i < COUNT_OF(turn->tables); i++) {
        uintptr_t fields = turn->tables[i] ? part_of(turn->tables[i], FIELDS_WORD) : 0;
        __builtin_prefetch((void *)fields);
        __builtin_prefetch((void *)(fields + 48));
        __builtin_prefetch((void *)(fields + 95));
    }
}

static void charge(lua_State *L, uint32_t slot) {
    lua_rawgeti(L, lua_upvalueindex(ACTORS), slot + 1);
    handle_push_type(L, -1);
    lua_rawgeti(L, lua_upvalueindex(STATE_NAMES), slot + 1);
    if (lua_isstring(L, -2) && lua_isstring(L, -1))
        profile_charge(world_of(L)->resources->profile, lua_tostring(L, -2), lua_tostring(L, -1));
    lua_pop(L, 3);
}

// The actor stays on the stack, in case the call removes it. Gives whether it surely went well.
static bool call_update(lua_State *L, uint32_t slot, const Handle *timed) {
    enum { ACTOR = UPDATE + 1, FIRST_RESULT };
    lua_rawgeti(L, lua_upvalueindex(ACTORS), slot + 1);
    bool is_timed = timed && timed->ref.slot == slot, stopped;
    if (is_timed) lua_pushvalue(L, CALL_TIMED);
    lua_pushvalue(L, UPDATE);
    lua_pushvalue(L, ACTOR);
    lua_pushnumber(L, 1.0 / TICK_RATE);
    if (is_timed) {
        lua_call(L, 3, 0);
        return false;
    }
    bool ok = guard_pcall(L, 2, DESCRIBE, &stopped);
    if (!ok) lua_pushboolean(L, stopped);
    if (ok && !lua_toboolean(L, FIRST_RESULT) && lua_rawgeti(L, CHANGING, 1) == LUA_TNIL)
        return true;
    lua_pushvalue(L, CONCLUDE);
    lua_pushvalue(L, UPDATE);
    lua_pushvalue(L, ACTOR);
    lua_pushboolean(L, ok);
    lua_pushvalue(L, FIRST_RESULT);
    lua_pushvalue(L, FIRST_RESULT + 1);
    lua_call(L, 5, 0);
    return ok;
}

static void update(lua_State *L, uint32_t slot, const Handle *timed, bool *any_stopped) {
    lua_rawgeti(L, lua_upvalueindex(STATES), slot + 1);
    lua_pushvalue(L, UPDATE_KEY);
    int kind = lua_gettable(L, STATE);
    if (kind != LUA_TFUNCTION && !lua_toboolean(L, UPDATE)) return;
    if (*any_stopped) {
        lua_pushvalue(L, UPDATE);
        if (lua_rawget(L, STOPPED) != LUA_TNIL) return;
        lua_pop(L, 1);
    }
    *any_stopped |= !call_update(L, slot, timed);
}

static bool is_due(const World *world, const Turn *turn) {
    return turn->thinking && turn->wake <= (double)world->tick &&
           !(actor_find(world, turn->mover) &&
             motion_at(world, turn->mover.slot)->status == MOVE_MOVING);
}

// take(stopped handlers, minds that are to change state, conclude, resume, timed actor, call_timed)
// goes on from where it was. It calls conclude(update, actor, ok, result or error, reason or
// stopped) if there is anything to act on, and resume(actor) when a `run` is due. The timed actor's
// update is left to call_timed(update, actor, dt).
static int scheduler_run(lua_State *L) {
    Turns *turns = turns_of(L);
    const World *world = world_of(L);
    const Handle *timed = to_tagged(L, TIMED, TAG_ACTOR);
    lua_settop(L, CALL_TIMED);
    lua_pushcfunction(L, guard_describe);
    lua_pushliteral(L, "update");
    lua_pushnil(L);
    bool any_stopped = lua_next(L, STOPPED);
    while (turns->next < turns->count) {
        uint32_t index = turns->next++;
        fetch_ahead(turns, world, index);
        if (!turn_at(turns, world, index)) continue;
        uint32_t slot = world->order.items[index];
        lua_settop(L, UPDATE_KEY);
        if (world->resources->profile) charge(L, slot);
        update(L, slot, timed, &any_stopped);
        if (!is_due(world, &turns->by_slot.items[slot])) continue;
        lua_pushvalue(L, RESUME);
        lua_rawgeti(L, lua_upvalueindex(ACTORS), slot + 1);
        lua_call(L, 1, 0);
    }
    return 0;
}

void open_scheduler(lua_State *L) {
    lua_newtable(L);
    lua_pushliteral(L, "turns");
    lua_pushlightuserdata(L, arena_alloc(script_of(L)->arena, sizeof(Turns)));
    for (int table = ACTORS; table <= STATE_NAMES; table++) lua_newtable(L);
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"post", turns_post},
                               {"drop", turns_drop},
                               {"begin", turns_begin},
                               {"current", turns_current},
                               {"take", scheduler_run},
                               {NULL, NULL}},
                  STATE_NAMES);
    lua_setfield(L, -2, "scheduler");
}
