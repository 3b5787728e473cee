// Takes values from Lua, and raises an error that names the argument if one is wrong. A negative
// index means a field of a table, and not an argument. Also the ways back, for vectors and actors.
#pragma once

#include "base/suggest.h"
#include "bindings/vm/script.h"

// Our userdata start with one of these. They are odd, so no other library's leading pointer
// matches.
enum { TAG_VEC3 = 0x76656333, TAG_ACTOR = 0x61637471 };

typedef struct {
    uint64_t tag;
    double x, y, z;
} LuaVec3;

typedef struct {
    uint64_t tag;
    ActorRef ref;
    bool removed;
    int64_t removed_tick;
} Handle;

static inline void *to_tagged(lua_State *L, int index, uint64_t tag) {
    uint64_t *contents = lua_touserdata(L, index);
    return contents && *contents == tag ? contents : NULL;
}

__attribute__((noreturn)) void fail_argument(lua_State *L, int index, const char *name,
                                             const char *expected);
// `what` is such as "has no socket". The nearest name that was offered is suggested.
// What to add to an error if the mod has called a method with a dot, and else "".
const char *colon_advice(lua_State *L);
__attribute__((noreturn)) void fail_unknown(lua_State *L, const char *what,
                                            const Suggestion *suggestion);
// Offers the string keys of a table.
void offer_keys(lua_State *L, int table, Suggestion *suggestion);
const char *kind_of(lua_State *L, int index);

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

// A handle's fields are "data", "props" and "state_data"; it also knows its type's name. Pushing
// gives the kind of value, and setting takes one from the top of the stack.
int handle_push_field(lua_State *L, int handle, const char *name);
void handle_set_field(lua_State *L, int handle, const char *name);
int handle_push_type(lua_State *L, int handle);
void handle_set_type(lua_State *L, int handle);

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

void push_xyz(lua_State *L, double x, double y, double z);
void push_vec3(lua_State *L, Vec3 v);
void push_points(lua_State *L, const PointArray *points);
// Always the same handle for the same actor; nil for nobody.
void push_actor(lua_State *L, ActorRef ref);
void push_actors(lua_State *L, const IndexArray *slots);
// A whole number becomes an integer, so that it prints without ".0".
void push_amount(lua_State *L, double amount);
void push_hit(lua_State *L, const RayHit *hit, ActorRef actor);
