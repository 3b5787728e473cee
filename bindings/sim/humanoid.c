// The methods of an actor that are about its humanoid parts, and the clips that it borrows.
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "content/model/clip_names.h"
#include "content/variant/variant.h"
#include "sim/actor/actor.h"

static HumanBone check_part(lua_State *L, int index) {
    Suggestion suggestion = {.wanted = check_string(L, index, "part")};
    HumanBone bone = bone_named(suggestion.wanted);
    if (bone < BONE_COUNT) return bone;
    for (bone = 0; bone < BONE_COUNT; bone++) suggest_offer(&suggestion, bone_name(bone));
    fail_unknown(L, "a humanoid has no part", &suggestion);
}

static int method_bone(lua_State *L) {
    const Model *model = actor_at(world_of(L), check_actor(L, 1, "self"))->traits.model;
    HumanBone bone = check_part(L, 2);
    uint32_t node = model ? humanoid_node(&model->humanoid, bone) : NO_NODE;
    lua_pushstring(L, node == NO_NODE ? NULL : model->nodes.items[node].name);
    return 1;
}

static int method_clip_stride(lua_State *L) {
    const Traits *traits = &actor_at(world_of(L), check_actor(L, 1, "self"))->traits;
    const Clip *clip = model_find_clip(traits->model, check_string(L, 2, "clip"));
    const Stride *stride = clip ? variant_stride(traits->model, clip) : NULL;
    if (!stride) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, stride->speed * traits->scale);
    lua_pushnumber(L, stride->scale * traits->scale);
    return 2;
}

void open_humanoid(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(
        L, "actor:",
        (luaL_Reg[]){{"bone", method_bone}, {"clip_stride", method_clip_stride}, {NULL, NULL}});
    lua_pop(L, 1);
}
