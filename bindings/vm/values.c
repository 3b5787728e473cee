#include "bindings/vm/values.h"

#include "bindings/vm/memory.h"
#include "sim/actor/actor.h"
#include "sim/query/zones.h"

// A handle's user values.
enum { FIELDS = 1, TYPE_NAME, USER_VALUES = TYPE_NAME };

const char *kind_of(lua_State *L, int index) {
    if (to_tagged(L, index, TAG_VEC3)) return "vec3";
    if (to_tagged(L, index, TAG_ACTOR)) return "actor";
    return lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
}

// It needs no `__metatable`, since our `getmetatable` hides it, and four keys take half the room of
// five.
static void push_own_metatable(lua_State *L, int handle) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->actor_meta);
    memory_push_packed_table(L, 4);
    memory_push_packed_table(L, 3);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->fields_meta);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, handle, FIELDS);
    lua_setfield(L, -2, "__index");
    static const char *const shared[] = {"__newindex", "__tostring", "__name"};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        lua_getfield(L, -2, shared[i]);
        lua_setfield(L, -2, shared[i]);
    }
    lua_remove(L, -2);
}

static void push_new_handle(lua_State *L, ActorRef ref) {
    Script *script = script_of(L);
    uint64_t serial = script->serial;
    luaL_checkstack(L, 6, NULL);
    *(Handle *)memory_push_packed_userdata(L, sizeof(Handle), USER_VALUES) =
        (Handle){.tag = TAG_ACTOR, .ref = ref};
    if (script->is_view) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, script->actor_meta);
    } else {
        push_own_metatable(L, lua_gettop(L));
    }
    lua_setmetatable(L, -2);
    script->serial = serial; // whether it had been collected must not show in later numbers
}

// The table of handles is weak. If one was collected nobody held it, so nobody can tell the new one
// apart.
void push_actor(lua_State *L, ActorRef ref) {
    if (!ref.id) {
        lua_pushnil(L);
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->handles);
    if (lua_rawgeti(L, -1, ref.id) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_handle(L, ref);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, ref.id);
    } else if (script_of(L)->is_view) { // after a rewind and an edit, an id may have another slot
        ((Handle *)lua_touserdata(L, -1))->ref = ref;
    }
    lua_replace(L, -2);
}

int handle_push_field(lua_State *L, int handle, const char *name) {
    if (lua_getiuservalue(L, handle, FIELDS) != LUA_TTABLE) return LUA_TNIL;
    lua_pushstring(L, name);
    int kind = lua_rawget(L, -2);
    lua_remove(L, -2);
    return kind;
}

void handle_set_field(lua_State *L, int handle, const char *name) {
    lua_getiuservalue(L, handle, FIELDS);
    lua_pushstring(L, name);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

int handle_push_type(lua_State *L, int handle) {
    return lua_getiuservalue(L, handle, TYPE_NAME);
}

void handle_set_type(lua_State *L, int handle) {
    lua_setiuservalue(L, handle, TYPE_NAME);
}

void push_xyz(lua_State *L, double x, double y, double z) {
    *(LuaVec3 *)lua_newuserdatauv(L, sizeof(LuaVec3), 0) = (LuaVec3){TAG_VEC3, x, y, z};
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->vec3_meta);
    lua_setmetatable(L, -2);
}

void push_vec3(lua_State *L, Vec3 v) {
    push_xyz(L, v.x, v.y, v.z);
}

void push_points(lua_State *L, const PointArray *points) {
    lua_createtable(L, (int)points->count, 0);
    for (uint32_t i = 0; i < points->count; i++) {
        push_vec3(L, points->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void push_actors(lua_State *L, const IndexArray *slots) {
    lua_createtable(L, (int)slots->count, 0);
    lua_Integer count = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        if (!actor_at(world_of(L), slots->items[i])->id) continue;
        push_actor(L, actor_ref(world_of(L), slots->items[i]));
        lua_rawseti(L, -2, ++count);
    }
}

void push_amount(lua_State *L, double amount) {
    if (amount == floor(amount) && fabs(amount) < 1e15) {
        lua_pushinteger(L, (lua_Integer)amount);
    } else {
        lua_pushnumber(L, amount);
    }
}

void push_hit(lua_State *L, const RayHit *hit, ActorRef actor) {
    lua_createtable(L, 0, 4);
    push_vec3(L, hit->position);
    lua_setfield(L, -2, "position");
    push_vec3(L, hit->normal);
    lua_setfield(L, -2, "normal");
    lua_pushnumber(L, fabsf(hit->distance));
    lua_setfield(L, -2, "distance");
    push_actor(L, actor);
    lua_setfield(L, -2, "actor");
    if (!hit->zone) return;
    lua_pushstring(L, zone_name(actor_at(world_of(L), actor.slot), hit->zone));
    lua_setfield(L, -2, "zone");
}
