// The methods that make an actor a ragdoll, and ask after it.
#include "sim/ragdoll/ragdoll.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "sim/actor/actor.h"

static int method_ragdoll(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    if (!lua_isboolean(L, 2)) fail_argument(L, 2, "on", "true or false");
    RagdollRequest request = {0};
    Vec3 position;
    lua_settop(L, 3);
    if (check_options(L, 3, (const char *const[]){"impulse", "position", "stiffness", NULL})) {
        request.impulse = field_vec3(L, 3, "impulse", request.impulse);
        request.stiffness = field_float(L, 3, "stiffness", 0, 0, 1);
        if (lua_getfield(L, 3, "position") != LUA_TNIL) {
            position = check_vec3(L, -1, "position");
            request.position = &position;
        }
    }
    const Traits *traits = &actor_at(world_of(L), slot)->traits;
    if (!lua_toboolean(L, 2)) {
        ragdoll_rise(world_of(L), slot);
    } else if (!traits->model && !traits->model_missing) {
        script_fail(L, "%s has no model, and so no bones to fall", luaL_tolstring(L, 1, NULL));
    } else if (!ragdoll_start(world_of(L), slot, &request)) {
        lua_pushnil(L);
        lua_pushliteral(L, "its model has no bones");
        return 2;
    }
    lua_pushboolean(L, true);
    return 1;
}

static int method_ragdoll_state(lua_State *L) {
    static const char *const STATES[] = {[RAGDOLL_LIVE] = "falling",
                                         [RAGDOLL_SLUMPING] = "falling",
                                         [RAGDOLL_SETTLED] = "settled",
                                         [RAGDOLL_RISING] = "rising"};
    const Ragdoll *ragdoll = actor_ragdoll(actor_at(world_of(L), check_actor(L, 1, "self")));
    lua_pushstring(L, ragdoll ? STATES[ragdoll->phase] : NULL);
    return 1;
}

void open_ragdoll(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(L,
                    "actor:", (luaL_Reg[]){{"ragdoll_state", method_ragdoll_state}, {NULL, NULL}});
    if (!script_of(L)->is_view)
        script_register(L, "actor:", (luaL_Reg[]){{"ragdoll", method_ragdoll}, {NULL, NULL}});
    lua_pop(L, 1);
}
