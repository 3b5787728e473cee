// The methods of an actor that are about its model's nodes: sockets, attachments, the head and the
// limbs. A model that could not be read has been reported once, and is not complained of again.
#include "bindings/host/host.h"
#include "bindings/sim/model_parts.h"
#include "bindings/sim/openers.h"
#include "content/rig/ik_chain.h"
#include "math/rotations.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/animation/gaze.h"
#include "sim/animation/reach.h"
#include "sim/animation/sockets.h"

static Socket socket_of(lua_State *L, const Actor *self, float ago) {
    Suggestion suggestion = {.wanted = check_string(L, 2, "name")};
    Socket socket;
    if (socket_find(world_of(L), self, suggestion.wanted, ago, &socket)) return socket;
    if (self->traits.model_missing) {
        Pose pose = actor_pose_ago(self, ago);
        return (Socket){actor_point(&(Actor){.pose = pose}, self->traits.eye),
                        quat_rotate(pose.rotation, vec3_of(0, 0, 1)),
                        quat_rotate(pose.rotation, vec3_of(0, 1, 0)), self->traits.scale};
    }
    offer_nodes(self->traits.model, &suggestion);
    for (int i = 0; self->animator && i < self->animator->attachment_count; i++)
        offer_nodes(self->animator->attachments[i].model, &suggestion);
    fail_lacking(L, self, "socket", &suggestion);
}

// The view sees the moment of its picture, between two ticks.
static Socket check_socket(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    return socket_of(L, self, script_of(L)->is_view ? (1 - host_of(L)->blend) * TICK_SECONDS : 0);
}

// Scripts run before anything has moved, when the body's place in the last tick is no longer known.
static int method_socket_ago(lua_State *L) {
    Actor still = *actor_at(world_of(L), check_actor(L, 1, "self"));
    still.previous = still.pose;
    Socket socket = socket_of(L, &still, check_float(L, 3, "seconds", 0, 1.0 / TICK_RATE));
    push_vec3(L, socket.position);
    push_vec3(L, socket.forward);
    push_vec3(L, socket.up);
    return 3;
}

static int method_socket(lua_State *L) {
    push_vec3(L, check_socket(L).position);
    return 1;
}

static int method_socket_axes(lua_State *L) {
    Socket socket = check_socket(L);
    push_vec3(L, socket.forward);
    push_vec3(L, socket.up);
    return 2;
}

static int method_socket_scale(lua_State *L) {
    lua_pushnumber(L, check_socket(L).scale);
    return 1;
}

static int method_has_socket(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    lua_pushboolean(L, socket_find(world_of(L), self, check_string(L, 2, "name"), 0, NULL));
    return 1;
}

static bool check_placement(lua_State *L, int index, Transform *placement) {
    if (!check_options(L, index,
                       (const char *const[]){"offset", "yaw", "pitch", "roll", "scale", NULL}))
        return false;
    float yaw = field_float(L, index, "yaw", 0, -1e9, 1e9);
    float pitch = field_float(L, index, "pitch", 0, -1e9, 1e9);
    float roll = field_float(L, index, "roll", 0, -1e9, 1e9);
    float scale = field_float(L, index, "scale", 1, 1e-6, 1e4);
    *placement = (Transform){field_vec3(L, index, "offset", (Vec3){0}),
                             rotation_towards(yaw, pitch, roll),
                             {scale, scale, scale}};
    return true;
}

// attach(actor, the model's path or nil, socket, placement or nil)
static int native_attach(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const char *name = check_string(L, 3, "socket");
    Transform placement;
    bool placed = check_placement(L, 4, &placement);
    if (actor_at(world_of(L), slot)->traits.model_missing) return 0;
    const ModelNode *socket = check_node(L, actor_at(world_of(L), slot), name);
    Error error;
    const Model *model = lua_isstring(L, 2) ? host_model(L, lua_tostring(L, 2), &error) : NULL;
    if (!socket_attach(world_of(L), slot, model, socket, placed ? &placement : NULL))
        script_fail(L, "an actor can have %d models attached", MOST_ATTACHMENTS);
    return 0;
}

static int method_look_at(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    bool given = !lua_isnoneornil(L, 2);
    Place place = given ? check_place(L, 2, "place") : (Place){0};
    bool looks = gaze_look_at(world_of(L), slot, given ? &place : NULL);
    lua_pushboolean(L, looks);
    if (!looks) lua_pushliteral(L, "no head");
    return looks ? 1 : 2;
}

static int method_reach(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const Actor *self = actor_at(world_of(L), slot);
    const char *name = check_string(L, 2, "node");
    bool given = !lua_isnoneornil(L, 3);
    Place place = given ? check_place(L, 3, "place") : (Place){0};
    if (self->traits.model_missing) return 0;
    uint32_t node = (uint32_t)(check_node(L, self, name) - self->traits.model->nodes.items);
    if (given && !ik_chain_ending_in(self->traits.model, node).bones) {
        script_fail(L,
                    "actor:reach: no limb ends in \"%s\"; name a hand, a foot or the tip of a tail",
                    name);
    }
    if (!reach_for(world_of(L), slot, node, given ? &place : NULL))
        script_fail(L, "an actor can reach with %d limbs at once", MOST_REACHES);
    return 0;
}

void open_posing(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:",
                    (luaL_Reg[]){{"socket", method_socket},
                                 {"socket_axes", method_socket_axes},
                                 {"socket_scale", method_socket_scale},
                                 {"socket_ago", method_socket_ago},
                                 {"has_socket", method_has_socket},
                                 {NULL, NULL}});
    if (!script_of(L)->is_view) {
        script_register(
            L, "actor:",
            (luaL_Reg[]){{"look_at", method_look_at}, {"reach", method_reach}, {NULL, NULL}});
    }
    lua_pop(L, 1);
    script_register(L, "actor:", (luaL_Reg[]){{"attach", native_attach}, {NULL, NULL}});
}
