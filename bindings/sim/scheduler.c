// Calls each actor's state in spawn order: its `update`, and then its `run` if that is due. The
// kernel posts here what the loop needs of each state machine, because reading ten thousand
// machines' own tables costs more than their scripts do.
#include "bindings/sim/doze.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/guard.h"
#include "bindings/vm/internals.h"
#include "sim/actor/actor.h"
#include "sim/world.h"

typedef struct {
    double wake;    // the tick on which `run` goes on
    ActorRef mover; // but not while this one is moving
    bool has_state;
    bool dozing; // if so, the actor's `UpdateDoze` says for how long
    Addresses addresses;
} Entry;

typedef struct {
    ARRAY(Entry) by_slot;
    ARRAY(UpdateDoze) dozes;     // by slot, as far as the last that has dozed
    uint32_t running;            // the id of the actor whose `update` is running, or 0
    const void *part;            // that `update`, or the part of it that was last asked about
    bool resumable;              // parts of that may go on dozing
    DozeRequest request;         // of the `update` that is running
    uint32_t next, count;        // in spawn order
    ActorRef timed;              // whose `update` the inspector times
    const void *actors, *states; // where those tables are, for prefetching
} Scheduler;

// Upvalues. Every function here has the first row, whose tables go by 1 more than the slot. The
// loop also has the others.
enum { NAME = 1, SCHEDULER, ACTORS, STATES, STATE_NAMES };
enum { STOPPED = STATE_NAMES + 1, CHANGING, CONCLUDE, RESUME, CALL_TIMED, UPDATE_KEY };
// The loop's stack. Lua reaches that sooner than an upvalue.
enum {
    MESSAGE_HANDLER = 1,
    ALL_ACTORS,
    ALL_STATES,
    ALL_CHANGING,
    KEY,
    STATE,
    UPDATE,
    ACTOR,
    FIRST_RESULT,
    SECOND_RESULT
};

static Scheduler *scheduler_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(SCHEDULER));
}

static int push_item(lua_State *L, int table, uint32_t slot) {
    return lua_rawgeti(L, lua_upvalueindex(table), slot + 1);
}

static void set_item(lua_State *L, int table, uint32_t slot, int value) {
    lua_pushvalue(L, value);
    lua_rawseti(L, lua_upvalueindex(table), slot + 1);
}

// A handle, and the tables that `self.data.x` goes through.
static Addresses addresses_of(lua_State *L, int handle) {
    lua_getmetatable(L, handle);
    lua_getfield(L, -1, "__index");
    lua_getfield(L, -1, "data");
    return (Addresses){lua_touserdata(L, handle),
                       {lua_topointer(L, -3), lua_topointer(L, -2), lua_topointer(L, -1)}};
}

// post(actor, state or false, its name or false, wake, mover or nil)
static int scheduler_post(lua_State *L) {
    Scheduler *scheduler = scheduler_of(L);
    const Handle *handle = check_handle(L, 1, "actor"), *mover = to_tagged(L, 5, TAG_ACTOR);
    if (!handle_exists(L, handle)) return 0;
    uint32_t slot = handle->ref.slot;
    set_item(L, ACTORS, slot, 1);
    set_item(L, STATES, slot, 2);
    set_item(L, STATE_NAMES, slot, 3);
    while (scheduler->by_slot.count <= slot)
        array_push(script_of(L)->arena, &scheduler->by_slot, (Entry){0});
    Entry entry = {.wake = lua_tonumber(L, 4), .has_state = lua_toboolean(L, 2)};
    if (mover) entry.mover = mover->ref;
    entry.addresses = addresses_of(L, 1);
    scheduler->by_slot.items[slot] = entry;
    return 0;
}

// drop(actor) needs no memory.
static int scheduler_drop(lua_State *L) {
    Scheduler *scheduler = scheduler_of(L);
    uint32_t slot = check_actor(L, 1, "actor");
    if (slot < scheduler->by_slot.count) scheduler->by_slot.items[slot] = (Entry){0};
    for (int table = ACTORS; table <= STATE_NAMES; table++) {
        lua_pushnil(L);
        if (push_item(L, table, slot) != LUA_TNIL) set_item(L, table, slot, -2);
    }
    return 0;
}

// Its results, if `update` returns them, show that nothing else in that call needs the next tick.
// A function that the running part only calls cannot answer for that part's orders.
static int method_doze(lua_State *L) {
    Scheduler *scheduler = scheduler_of(L);
    const Handle *self = check_handle(L, 1, "self");
    bool counts = self->ref.id == scheduler->running && handle_exists(L, self);
    doze_read(L, counts ? &scheduler->request : &(DozeRequest){0});
    if (counts) {
        motion_at(world_of(L), self->ref.slot)->dozing |= lua_topointer(L, 2) == scheduler->part;
        scheduler->resumable = false;
    }
    lua_pushnil(L);
    lua_pushvalue(L, 2);
    return 2;
}

static bool doze_holds(lua_State *L, uint32_t slot) {
    const UpdateDoze *doze = &scheduler_of(L)->dozes.items[slot];
    if (doze_is_over(world_of(L), slot, &doze->doze)) return false;
    if (!doze->kept_in[0]) return true;
    push_item(L, ACTORS, slot);
    return doze_is_kept(L, doze);
}

// If the part's doze holds, the whole of it is asked for again.
static bool renew_doze(lua_State *L, uint32_t slot, const void *part) {
    Scheduler *scheduler = scheduler_of(L);
    scheduler->part = part;
    bool is_disturbed = !motion_at(world_of(L), slot)->dozing;
    if (!is_disturbed) {
        if (!scheduler->resumable || !doze_has_part(&scheduler->dozes.items[slot], part))
            return false;
        if (doze_holds(L, slot)) {
            scheduler->request =
                (DozeRequest){scheduler->dozes.items[slot], scheduler->running, false};
            return true;
        }
    }
    scheduler->resumable = false;
    scheduler->request.actor = 0;
    return false;
}

static int method_dozing(lua_State *L) {
    const Handle *self = check_handle(L, 1, "self");
    if (!lua_isfunction(L, 2)) fail_argument(L, 2, "update", "a function");
    lua_pushboolean(L, self->ref.id == scheduler_of(L)->running && handle_exists(L, self) &&
                           renew_doze(L, self->ref.slot, lua_topointer(L, 2)));
    return 1;
}

// begin(timed actor or nil). Those who are spawned from now on wait for the next tick.
static int scheduler_begin(lua_State *L) {
    Scheduler *scheduler = scheduler_of(L);
    const Handle *timed = to_tagged(L, 1, TAG_ACTOR);
    scheduler->timed = timed ? timed->ref : (ActorRef){0};
    scheduler->next = 0;
    scheduler->count = world_of(L)->order.count;
    world_begin_pass(world_of(L), PASS_STATES);
    return 0;
}

// The actor that the loop last came to, unless it is gone.
static int scheduler_current(lua_State *L) {
    const World *world = world_of(L);
    uint32_t next = scheduler_of(L)->next;
    if (next == 0 || next > world->order.count) return 0;
    push_item(L, ACTORS, world->order.items[next - 1]);
    return 1;
}

// By spawn order. Gives NULL unless there is such an actor, and it is in a state.
static const Entry *entry_at(const Scheduler *scheduler, const World *world, uint32_t index) {
    if (index >= world->order.count || world->order.items[index] >= scheduler->by_slot.count)
        return NULL;
    const Entry *entry = &scheduler->by_slot.items[world->order.items[index]];
    return entry->has_state ? entry : NULL;
}

static bool needs_lua(const Scheduler *scheduler, const Entry *entry, uint32_t slot) {
    return !entry->dozing || !scheduler->dozes.items[slot].update ||
           scheduler->dozes.items[slot].kept_in[0];
}

// Most of a short script's time would go in waiting for its handle, its data and its actor. Each
// step reads what the one before has fetched.
// In `tests/bench/scene.lua siege 10000` on two busy cores, with ticks taking turns and each one's
// least processor time of three runs, the loop took 8.4 ms without this, 6.2 ms with only the
// addresses that Lua's API gives, and 3.6 ms with all of it.
PREFETCHER void prefetch(const Scheduler *scheduler, const World *world, uint32_t index) {
    enum { FIRST_STEP = 12, SECOND_STEP = 8, THIRD_STEP = 4 }; // actors ahead
    const Entry *entry = entry_at(scheduler, world, index + FIRST_STEP);
    if (entry) {
        uint32_t slot = world->order.items[index + FIRST_STEP];
        __builtin_prefetch((void *)((uintptr_t)entry + THIRD_STEP * sizeof *entry));
        internals_prefetch_item(scheduler->actors, slot + 1);
        internals_prefetch_item(scheduler->states, slot + 1);
        __builtin_prefetch(actor_at(world, slot));
        __builtin_prefetch(motion_at(world, slot));
        if (entry->dozing)
            prefetch_bytes(&scheduler->dozes.items[slot], offsetof(UpdateDoze, parts));
        if (entry->dozing) prefetch_bytes(&world->awareness.items[slot], sizeof(Awareness));
    }
    entry = entry_at(scheduler, world, index + SECOND_STEP);
    if (entry) {
        uint32_t slot = world->order.items[index + SECOND_STEP];
        if (needs_lua(scheduler, entry, slot)) internals_prefetch_objects(&entry->addresses);
        if (entry->dozing) doze_prefetch(world, slot, &scheduler->dozes.items[slot].doze);
    }
    entry = entry_at(scheduler, world, index + THIRD_STEP);
    if (entry && needs_lua(scheduler, entry, world->order.items[index + THIRD_STEP]))
        internals_prefetch_fields(&entry->addresses);
}

static void charge_profile(lua_State *L, uint32_t slot) {
    push_item(L, ACTORS, slot);
    handle_push_type(L, -1);
    push_item(L, STATE_NAMES, slot);
    if (lua_isstring(L, -2) && lua_isstring(L, -1))
        profile_charge(world_of(L)->resources->profile, lua_tostring(L, -2), lua_tostring(L, -1));
    lua_pop(L, 3);
}

// After an `update` that went well, and that left its results on the stack. An order that came
// after the last request may have undone what that part did.
static void grant_doze(lua_State *L, uint32_t slot) {
    Scheduler *scheduler = scheduler_of(L);
    const DozeRequest *request = &scheduler->request;
    if (request->actor != actor_at(world_of(L), slot)->id || request->refused ||
        !motion_at(world_of(L), slot)->dozing)
        return;
    while (scheduler->dozes.count <= slot)
        array_push(script_of(L)->arena, &scheduler->dozes, (UpdateDoze){0});
    UpdateDoze *doze = &scheduler->dozes.items[slot];
    *doze = request->wish;
    doze->update = lua_rawequal(L, UPDATE, SECOND_RESULT) ? lua_topointer(L, UPDATE) : NULL;
    doze_begin(world_of(L), slot, &doze->doze);
    scheduler->by_slot.items[slot].dozing = true;
}

// The actor stays on the stack, in case the call removes it. Gives whether it surely went well.
static bool call_update(lua_State *L, Scheduler *scheduler, uint32_t slot, bool is_timed) {
    const void *update = lua_topointer(L, UPDATE);
    bool dozing = scheduler->by_slot.items[slot].dozing && !is_timed;
    bool wholly = dozing && scheduler->dozes.items[slot].update == update;
    if (wholly && doze_holds(L, slot)) return true;
    scheduler->resumable = dozing && !wholly;
    scheduler->by_slot.items[slot].dozing = false;
    scheduler->request.actor = 0;
    lua_rawgeti(L, ALL_ACTORS, slot + 1);
    if (is_timed) lua_pushvalue(L, lua_upvalueindex(CALL_TIMED));
    lua_pushvalue(L, UPDATE);
    lua_pushvalue(L, ACTOR);
    lua_pushnumber(L, 1.0 / TICK_RATE);
    if (is_timed) {
        lua_call(L, 3, 0);
        return false;
    }
    scheduler->running = actor_at(world_of(L), slot)->id;
    scheduler->part = update;
    bool stopped, ok = guard_pcall(L, 2, MESSAGE_HANDLER, &stopped);
    scheduler->running = 0;
    if (!ok) lua_pushboolean(L, stopped);
    if (ok && !lua_toboolean(L, FIRST_RESULT) && lua_rawgeti(L, ALL_CHANGING, 1) == LUA_TNIL) {
        if (scheduler->request.actor) grant_doze(L, slot);
        return true;
    }
    lua_pushvalue(L, lua_upvalueindex(CONCLUDE));
    lua_pushvalue(L, UPDATE);
    lua_pushvalue(L, ACTOR);
    lua_pushboolean(L, ok);
    lua_pushvalue(L, FIRST_RESULT);
    lua_pushvalue(L, SECOND_RESULT);
    lua_call(L, 5, 0);
    return ok;
}

// Pushes the actor's state and that state's `update`. Gives whether there is one to call.
static bool push_update(lua_State *L, uint32_t slot, bool any_stopped) {
    lua_rawgeti(L, ALL_STATES, slot + 1);
    lua_pushvalue(L, KEY);
    if (lua_gettable(L, STATE) != LUA_TFUNCTION && !lua_toboolean(L, UPDATE)) return false;
    if (!any_stopped) return true;
    lua_pushvalue(L, UPDATE);
    bool is_stopped = lua_rawget(L, lua_upvalueindex(STOPPED)) != LUA_TNIL;
    lua_pop(L, 1);
    return !is_stopped;
}

static bool is_run_due(const World *world, const Entry *entry) {
    return entry->has_state && entry->wake <= (double)world->tick &&
           !(actor_find(world, entry->mover) &&
             motion_at(world, entry->mover.slot)->status == MOVE_MOVING);
}

// After an error it goes on from the next actor.
static int loop(lua_State *L) {
    Scheduler *scheduler = scheduler_of(L);
    const World *world = world_of(L);
    lua_settop(L, 0);
    luaL_checkstack(L, KEY + LUA_MINSTACK, NULL);
    lua_pushcfunction(L, guard_describe);
    static const int kept[] = {ACTORS, STATES, CHANGING, UPDATE_KEY};
    for (size_t i = 0; i < COUNT_OF(kept); i++) lua_pushvalue(L, lua_upvalueindex(kept[i]));
    lua_pushnil(L);
    bool any_stopped = lua_next(L, lua_upvalueindex(STOPPED));
    while (scheduler->next < scheduler->count) {
        uint32_t index = scheduler->next++;
        prefetch(scheduler, world, index);
        if (!entry_at(scheduler, world, index)) continue;
        uint32_t slot = world->order.items[index];
        lua_settop(L, KEY);
        if (world->resources->profile) charge_profile(L, slot);
        bool is_timed = scheduler->timed.id && scheduler->timed.slot == slot;
        if (push_update(L, slot, any_stopped) && !call_update(L, scheduler, slot, is_timed))
            any_stopped = true;
        if (!is_run_due(world, &scheduler->by_slot.items[slot])) continue;
        lua_pushvalue(L, lua_upvalueindex(RESUME));
        push_item(L, ACTORS, slot);
        lua_call(L, 1, 0);
    }
    return 0;
}

// create_loop(parts) gives the loop. kernel/types/scheduler.lua describes the parts.
static int scheduler_create_loop(lua_State *L) {
    static const char *const parts[] = {"stopped", "changing", "conclude", "resume", "call_timed"};
    for (int i = NAME; i <= STATE_NAMES; i++) lua_pushvalue(L, lua_upvalueindex(i));
    for (size_t i = 0; i < COUNT_OF(parts); i++) lua_getfield(L, 1, parts[i]);
    lua_pushliteral(L, "update");
    lua_pushcclosure(L, loop, UPDATE_KEY);
    return 1;
}

// The stack has `native`, this module's table, and its upvalues.
static void add_method(lua_State *L, const char *name, lua_CFunction method) {
    int below = lua_gettop(L) - STATE_NAMES;
    lua_getfield(L, below - 1, "actor_methods");
    lua_pushfstring(L, "actor:%s", name);
    for (int i = SCHEDULER; i <= STATE_NAMES; i++) lua_pushvalue(L, below + i);
    lua_pushcclosure(L, method, STATE_NAMES);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void open_scheduler(lua_State *L) {
    Scheduler *scheduler = arena_alloc(script_of(L)->arena, sizeof *scheduler);
    lua_newtable(L);
    lua_pushliteral(L, "scheduler");
    lua_pushlightuserdata(L, scheduler);
    for (int table = ACTORS; table <= STATE_NAMES; table++) lua_newtable(L);
    scheduler->actors = lua_topointer(L, -3);
    scheduler->states = lua_topointer(L, -2);
    if (!script_of(L)->is_view) {
        add_method(L, "doze", method_doze);
        add_method(L, "dozing", method_dozing);
    }
    luaL_setfuncs(L,
                  (luaL_Reg[]){{"post", scheduler_post},
                               {"drop", scheduler_drop},
                               {"begin", scheduler_begin},
                               {"current", scheduler_current},
                               {"create_loop", scheduler_create_loop},
                               {NULL, NULL}},
                  STATE_NAMES);
    lua_setfield(L, -2, "scheduler");
}
