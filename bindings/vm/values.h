// Vectors and actors as Lua values, and how C pushes its results. stdlib/vec3.c and sim/handles.c
// make their metatables.
#pragma once

#include "bindings/vm/state.h"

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

// As `type`, but "vec3" or "actor" for those.
const char *kind_of(lua_State *L, int index);

void push_xyz(lua_State *L, double x, double y, double z);
void push_vec3(lua_State *L, Vec3 v);
void push_points(lua_State *L, const PointArray *points);
// Always the same handle for the same actor; nil for nobody.
void push_actor(lua_State *L, ActorRef ref);
void push_actors(lua_State *L, const IndexArray *slots);
// A whole number becomes an integer, so that it prints without ".0".
void push_amount(lua_State *L, double amount);
void push_hit(lua_State *L, const RayHit *hit, ActorRef actor);

// A handle's fields are "data", "props" and "state_data"; it also knows its type's name. Pushing
// gives the kind of value, and setting takes one from the top of the stack.
int handle_push_field(lua_State *L, int handle, const char *name);
void handle_set_field(lua_State *L, int handle, const char *name);
int handle_push_type(lua_State *L, int handle);
void handle_set_type(lua_State *L, int handle);
