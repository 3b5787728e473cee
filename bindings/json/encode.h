// Lua values as JSON.
#pragma once

#include <jansson.h>
#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

// What becomes of the values that JSON lacks. Each format that we write has made its choice.
typedef struct {
    uint16_t replacement;    // for each byte that is not UTF-8
    bool replaces_zeros;     // as well, by a replacement that must be ASCII
    bool empty_is_list;      // an empty table is otherwise an object
    bool null_unless_finite; // such a number is otherwise "<nan>", "<inf>" or "<-inf>"
    bool cuts;               // long text and large tables are cut short
} JsonDialect;

// Keys come in order, a vector is a list, and an actor is its id and type. It raises no error,
// calls no metamethod and makes no Lua object, so it changes nothing in a simulation.
json_t *encode_json(lua_State *L, int index, const JsonDialect *dialect);
