#include "bindings/view/actor.h"

#include "bindings/view/openers.h"
#include "bindings/view/picture.h"
#include "sim/actor/actor.h"

static Pose drawn_pose(lua_State *L, const Actor *actor) {
    return actor_pose_between(actor, host_of(L)->blend);
}

Vec3 check_drawn_place(lua_State *L, int index, const char *name) {
    Place place = check_place(L, index, name);
    const Actor *actor = actor_find(world_of(L), place.actor);
    return actor ? drawn_pose(L, actor).position : place.point;
}

static int method_position(lua_State *L) {
    push_vec3(L, drawn_pose(L, actor_at(world_of(L), check_actor(L, 1, "self"))).position);
    return 1;
}

static int method_eye(lua_State *L) {
    Actor drawn = *actor_at(world_of(L), check_actor(L, 1, "self"));
    drawn.pose = drawn_pose(L, &drawn);
    push_vec3(L, actor_eye(&drawn));
    return 1;
}

// These replace the simulation's methods.
void open_drawn_actor(lua_State *L) {
    script_module(L, "actor_methods", "actor:",
                  (luaL_Reg[]){{"position", method_position}, {"eye", method_eye}, {NULL, NULL}});
}
