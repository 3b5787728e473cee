// How `actor.name` finds a field or a method. vm/values.c makes the handles themselves.
//
// In the simulation that takes no call to C. Each handle has a metatable of its own, whose
// `__index` is its fields. Behind those is one table of the methods that have been used, and behind
// that is `find_method`. In the view, which asks the simulation for each field, all share one.
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/collector.h"
#include "bindings/vm/memory.h"
#include "bindings/vm/read_only.h"

#include <string.h>

// A sparse table has fewer collisions.
enum { METHOD_ROOM = 256 };
enum { DATA_ROOM = 4 };

// Fails if the value on top, which it takes, is an actor with that name in its data or props.
static void hint_from(lua_State *L, const char *name) {
    static const char *const holders[] = {"data", "props"};
    int value = lua_gettop(L);
    for (size_t i = 0; to_tagged(L, value, TAG_ACTOR) && i < COUNT_OF(holders); i++) {
        if (handle_push_field(L, value, holders[i]) == LUA_TTABLE &&
            lua_getfield(L, -1, name) != LUA_TNIL)
            script_fail(L, "an actor has no \"%s\" (did you mean self.%s.%s?)", name, holders[i],
                        name);
    }
    lua_settop(L, value - 1);
}

// Lua does not say whose fields led here, but the function that asked has that actor at hand.
static void hint_from_caller(lua_State *L, const char *name) {
    lua_Debug frame;
    if (!lua_getstack(L, 1, &frame)) return;
    for (int i = 1; lua_getlocal(L, &frame, i); i++) hint_from(L, name);
    lua_getinfo(L, "f", &frame);
    for (int function = lua_gettop(L), i = 1; lua_getupvalue(L, function, i); i++)
        hint_from(L, name);
}

// Upvalue 1 holds the methods. There `true` stands for a field, and a table holds a getter.
static int find_method(lua_State *L) {
    bool is_view = script_of(L)->is_view;
    lua_pushvalue(L, 2);
    switch (lua_rawget(L, lua_upvalueindex(1))) {
    case LUA_TFUNCTION:
        if (is_view) return 1;
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 1);
        return 1;
    case LUA_TBOOLEAN: return 0;
    case LUA_TTABLE:
        lua_rawgeti(L, -1, 1);
        lua_pushvalue(L, 1);
        lua_call(L, 1, 1);
        return 1;
    default: break;
    }
    Suggestion suggestion = {.wanted = lua_isstring(L, 2) ? lua_tostring(L, 2) : kind_of(L, 2)};
    hint_from_caller(L, suggestion.wanted);
    offer_keys(L, lua_upvalueindex(1), &suggestion);
    fail_unknown(L, is_view ? "in the view, which only reads, an actor has no" : "an actor has no",
                 &suggestion);
}

static int meta_newindex(lua_State *L) {
    const char *key = lua_isstring(L, 2) ? lua_tostring(L, 2) : kind_of(L, 2);
    if (script_of(L)->is_view) script_fail(L, "the view cannot change an actor");
    if (strcmp(key, "data") != 0 && strcmp(key, "state_data") != 0)
        script_fail(L, "an actor cannot be given a field \"%s\"; keep it in self.data.%s", key,
                    key);
    if (!lua_istable(L, 3))
        script_fail(L, "an actor's %s must be a table, not %s", key, kind_of(L, 3));
    handle_set_field(L, 1, key);
    return 0;
}

static int meta_tostring(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    const char *type = handle_push_type(L, 1) == LUA_TSTRING ? lua_tostring(L, -1) : "actor";
    lua_pushfstring(L, "%s #%I", type, (lua_Integer)handle->ref.id);
    return 1;
}

// Hides the metatables of actors and of read-only tables.
static int guarded_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (to_tagged(L, 1, TAG_ACTOR)) {
        lua_pushliteral(L, "actor");
    } else if (!read_only_unwrap(L, 1) && lua_getmetatable(L, 1)) {
        luaL_getmetafield(L, 1, "__metatable");
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int native_new_data(lua_State *L) {
    memory_push_packed_table(L, DATA_ROOM);
    return 1;
}

// Makes the value on top the `__index` of a new table, which takes its place.
static void wrap_as_index(lua_State *L) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
}

// `actor_methods` has every name. `actor_lookup` is the metatable of all actors' fields.
void open_handles(lua_State *L) {
    Script *script = script_of(L);
    int native = lua_gettop(L);
    script_register(L, "", (luaL_Reg[]){{"new_data", native_new_data}, {NULL, NULL}});
    lua_register(L, "getmetatable", guarded_getmetatable);
    lua_newtable(L);
    static const char *const fields[] = {"data", "props", "state_data"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, fields[i]);
    }
    lua_pushvalue(L, -1);
    lua_setfield(L, native, "actor_methods");
    lua_pushcclosure(L, find_method, 1);
    int finder = lua_gettop(L);

    lua_createtable(L, 0, METHOD_ROOM);
    lua_pushvalue(L, finder);
    wrap_as_index(L);
    lua_setmetatable(L, -2);
    wrap_as_index(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, native, "actor_lookup");
    script->fields_meta = luaL_ref(L, LUA_REGISTRYINDEX);

    wrap_as_index(L);
    script_register(
        L, "actor.",
        (luaL_Reg[]){{"__newindex", meta_newindex}, {"__tostring", meta_tostring}, {NULL, NULL}});
    lua_pushliteral(L, "actor");
    lua_setfield(L, -2, "__name");
    script->actor_meta = luaL_ref(L, LUA_REGISTRYINDEX);

    push_weak_table(L, "v");
    script->handles = luaL_ref(L, LUA_REGISTRYINDEX);
}
