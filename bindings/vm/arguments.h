// Takes values from Lua, and raises an error that names the argument if one is wrong. A negative
// index means a field of a table, and not an argument.
#pragma once

#include "base/suggest.h"
#include "bindings/vm/errors.h"
#include "bindings/vm/values.h"

__attribute__((noreturn)) void fail_argument(lua_State *L, int index, const char *name,
                                             const char *expected);
// What to add to an error if the mod has called a method with a dot, and else "".
const char *colon_advice(lua_State *L);
// `what` is such as "has no socket". The nearest name that was offered is suggested.
__attribute__((noreturn)) void fail_unknown(lua_State *L, const char *what,
                                            const Suggestion *suggestion);
// Offers the string keys of a table.
void offer_keys(lua_State *L, int table, Suggestion *suggestion);

// Fails while a file's top level is running.
void check_playing(lua_State *L);

double check_number(lua_State *L, int index, const char *name, double low, double high);
float check_float(lua_State *L, int index, const char *name, double low, double high);
const char *check_string(lua_State *L, int index, const char *name);
// Finite, and within WORLD_REACH.
Vec3 check_vec3(lua_State *L, int index, const char *name);
// "#rrggbb", "#rrggbbaa", "#rgb", "#rgba", a vec3, or a list of three or four numbers.
Color check_color(lua_State *L, int index, const char *name);

// The actor may have been removed.
Handle *check_handle(lua_State *L, int index, const char *name);
// The slot of an actor that exists.
uint32_t check_actor(lua_State *L, int index, const char *name);
Place check_place(lua_State *L, int index, const char *name);
bool handle_exists(lua_State *L, const Handle *handle);

// Whether there is a table of options at `index`. It may have only the keys in `names`, which ends
// with NULL.
bool check_options(lua_State *L, int index, const char *const *names);

// These read one field of a table, and give `fallback` if it is nil.
float field_float(lua_State *L, int table, const char *name, float fallback, double low,
                  double high);
double field_number(lua_State *L, int table, const char *name, double fallback, double low,
                    double high);
bool field_boolean(lua_State *L, int table, const char *name, bool fallback);
Vec3 field_vec3(lua_State *L, int table, const char *name, Vec3 fallback);
Color field_color(lua_State *L, int table, const char *name, Color fallback);
// `choices` ends with NULL.
int field_choice(lua_State *L, int table, const char *name, int fallback,
                 const char *const *choices);
