// `pairs` and `next` in a fixed order: booleans, numbers, strings, actors by id, then other objects
// by age. Lua's own order depends on addresses, which differ from run to run.
#include "bindings/stdlib/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/memory.h"
#include "bindings/vm/read_only.h"
#include "bindings/vm/watchdog.h"

#include <stdlib.h>
#include <string.h>

typedef enum { RANK_BOOLEAN, RANK_NUMBER, RANK_STRING, RANK_ACTOR, RANK_BUILTIN, RANK_OBJECT } Rank;

typedef struct {
    Rank rank;
    int found_at;
    double number;
    lua_Integer whole; // tells apart integers too large for `number`; for a string, its length
    const char *text;
} Key;

// Lua's own functions are not allocated, so they have no age. The kernel numbers them.
static Key key_of_object(lua_State *L, int index) {
    const Handle *handle = to_tagged(L, index, TAG_ACTOR);
    if (handle) return (Key){.rank = RANK_ACTOR, .whole = handle->ref.id};
    uint64_t serial = memory_serial(L, index);
    if (serial) return (Key){.rank = RANK_OBJECT, .whole = (lua_Integer)serial};
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->builtin_order);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    Key key = {.rank = RANK_BUILTIN, .whole = lua_tointeger(L, -1)};
    lua_pop(L, 2);
    return key;
}

static Key key_of(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return (Key){.rank = RANK_BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        return (Key){.rank = RANK_NUMBER,
                     .number = lua_tonumber(L, index),
                     .whole = lua_tointeger(L, index)};
    case LUA_TSTRING:
        return (Key){.rank = RANK_STRING,
                     .whole = (lua_Integer)lua_rawlen(L, index),
                     .text = lua_tostring(L, index)};
    default: return key_of_object(L, lua_absindex(L, index));
    }
}

static int by_key(const void *left, const void *right) {
    if (watchdog_stopping()) return 0; // millions of keys take long to sort
    const Key *a = left, *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    int order =
        a->text ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole)) : 0;
    return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

// Pushes a list of the keys of the table at index 1, in order.
static void push_sorted_keys(lua_State *L, int count) {
    lua_createtable(L, count, 0);
    int found = lua_gettop(L), at = 0;
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (lua_pushnil(L); lua_next(L, 1); at++) {
        keys[at] = key_of(L, -2);
        keys[at].found_at = at + 1;
        lua_copy(L, -2, -1);
        lua_rawseti(L, found, at + 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, by_key);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, found, keys[i].found_at);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, found);
    lua_pop(L, 1);
}

// Upvalues: the table, its keys (or nil if they are 1 to n), their count, and how many are done.
static int iterate(lua_State *L) {
    lua_Integer count = lua_tointeger(L, lua_upvalueindex(3));
    for (lua_Integer at = lua_tointeger(L, lua_upvalueindex(4)) + 1; at <= count; at++) {
        lua_settop(L, 0);
        lua_pushinteger(L, at);
        lua_copy(L, 1, lua_upvalueindex(4));
        if (lua_istable(L, lua_upvalueindex(2))) lua_rawget(L, lua_upvalueindex(2));
        lua_pushvalue(L, 1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    }
    lua_pushnil(L);
    return 1;
}

static int count_keys(lua_State *L, bool *is_list) {
    int count = 0;
    lua_Integer highest = 0;
    *is_list = true;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        *is_list = *is_list && key > 0;
        if (key > highest) highest = key;
        count++;
    }
    *is_list = *is_list && highest == count;
    return count;
}

static int order_pairs(lua_State *L) {
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    if (!lua_istable(L, 1)) fail_argument(L, 1, "t", "a table");
    lua_settop(L, 1);
    bool is_list;
    int count = count_keys(L, &is_list);
    lua_pushvalue(L, 1);
    if (is_list) {
        lua_pushnil(L);
    } else {
        push_sorted_keys(L, count);
    }
    lua_pushinteger(L, count);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, iterate, 4);
    lua_insert(L, 1);
    lua_pushnil(L);
    return 3;
}

// Looks at every key, so a loop over a large table should use `pairs`.
static int order_next(lua_State *L) {
    if (!lua_istable(L, 1)) fail_argument(L, 1, "t", "a table");
    lua_settop(L, 2);
    read_only_unwrap(L, 1);
    bool from_start = lua_isnil(L, 2), found = false;
    Key after = from_start ? (Key){0} : key_of(L, 2), best = {0};
    lua_settop(L, 4);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = key_of(L, -2);
        if ((!from_start && by_key(&key, &after) <= 0) || (found && by_key(&key, &best) >= 0))
            continue;
        best = key;
        found = true;
        lua_copy(L, -2, 3);
        lua_copy(L, -1, 4);
    }
    if (!found) lua_pushnil(L);
    return found ? 2 : 1;
}

// age(object) numbers tables, closures and coroutines in the order that they were made.
static int order_age(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)memory_serial(L, 1));
    return 1;
}

void open_order(lua_State *L) {
    script_register(
        L, "",
        (luaL_Reg[]){
            {"pairs", order_pairs}, {"next", order_next}, {"age", order_age}, {NULL, NULL}});
    luaL_getsubtable(L, -1, "builtin_order");
    script_of(L)->builtin_order = luaL_ref(L, LUA_REGISTRYINDEX);
}
