#include "app/commands/model/natives.h"

#include "bindings/vm/fields.h"
#include "content/model/skin.h"
#include "content/rig/root_path.h"
#include "sim/actor/actor.h"
#include "sim/animation/animation.h"
#include "sim/animation/hidden_nodes.h"

static void set_clips(lua_State *L, const Model *model, float scale) {
    lua_newtable(L);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        const Clip *clip = &model->clips.items[i];
        lua_newtable(L);
        set_text(L, "name", clip->name);
        set_number(L, "seconds", clip->seconds);
        RootPlace end = root_path_find(model, clip).end;
        set_vec3(L, "travel", vec3_scale(end.position, scale));
        set_number(L, "turn", end.yaw);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "clips");
}

static void set_node_flag(lua_State *L, uint32_t node, const char *key) {
    lua_rawgeti(L, -1, node + 1);
    set_flag(L, key, true);
    lua_pop(L, 1);
}

static void set_nodes(lua_State *L, const Model *model, float scale) {
    lua_newtable(L);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        lua_newtable(L);
        set_text(L, "name", node->name);
        set_vec3(L, "position", vec3_scale(node->position, scale));
        if (i) set_integer(L, "parent", node->parent + 1);
        lua_rawseti(L, -2, i + 1);
    }
    for (uint32_t i = 0; i < model->meshes.count; i++)
        set_node_flag(L, model->meshes.items[i].node, "has_mesh");
    for (uint32_t i = 0; i < model->joints.count; i++)
        set_node_flag(L, model->joints.items[i].node, "is_joint");
    lua_setfield(L, -2, "nodes");
}

static void set_parts(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (int bone = 0, count = 0; bone < BONE_COUNT; bone++) {
        if (!humanoid_has(&model->humanoid, bone)) continue;
        lua_newtable(L);
        set_text(L, "name", bone_name(bone));
        set_integer(L, "node", humanoid_node(&model->humanoid, bone) + 1);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "parts");
    set_flag(L, "is_humanoid", humanoid_is_whole(&model->humanoid));
}

static void set_morphs(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (uint32_t i = 0; i < model->morphs.count; i++) {
        lua_newtable(L);
        set_text(L, "name", model->morphs.items[i].name);
        set_integer(L, "node", model->morphs.items[i].node + 1);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "morphs");
}

// A file of clips has only its nodes to go by.
static Bounds bounds_of_model(const Model *model) {
    Bounds bounds = model_bounds(model);
    for (uint32_t i = 0; !model->vertices.count && i < model->nodes.count; i++)
        bounds = bounds_with(bounds, model->nodes.items[i].position);
    return bounds;
}

// describe(an actor, or a model's path) gives a kernel.ModelFacts, or nil and the reason.
static int describe(lua_State *L) {
    Error error;
    const Actor *actor = lua_isstring(L, 1) ? NULL : actor_at(world_of(L), check_actor(L, 1, "it"));
    const Model *model = actor ? actor->traits.model : host_model(L, lua_tostring(L, 1), &error);
    if (!model) {
        lua_pushnil(L);
        lua_pushstring(L, actor ? "it has no model" : error.message);
        return 2;
    }
    float scale = actor ? actor->traits.scale : 1;
    Bounds bounds = bounds_of_model(model);
    lua_newtable(L);
    set_clips(L, model, scale);
    set_nodes(L, model, scale);
    set_parts(L, model);
    set_morphs(L, model);
    set_vec3(L, "min", vec3_scale(bounds.min, scale));
    set_vec3(L, "max", vec3_scale(bounds.max, scale));
    set_integer(L, "triangles", model->indices.count / 3);
    return 1;
}

static uint32_t check_modelled(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "actor");
    if (!actor_at(world_of(L), slot)->traits.model) script_fail(L, "it has no model");
    return slot;
}

// hold(actor, the number of a clip or 0 for none, seconds). This world stands still, so the view
// moves its clocks.
static int hold(lua_State *L) {
    World *world = world_of(L);
    uint32_t slot = check_modelled(L);
    const Model *model = actor_at(world, slot)->traits.model;
    uint32_t number = (uint32_t)check_number(L, 2, "clip", 0, model->clips.count);
    double seconds = check_number(L, 3, "seconds", 0, 1e9);
    const Clip *clip = number ? &model->clips.items[number - 1] : NULL;
    animation_play(world, slot, &(PlayRequest){.clip = clip, .restart = true});
    Animator *animator = actor_at(world, slot)->animator;
    animator->layers[0].now.seconds = seconds;
    animator->layers[1] = (Layer){0};
    return 0;
}

// shown(actor, the number of a node, shown?) sets that if it is given, and gives it.
static int shown(lua_State *L) {
    uint32_t slot = check_modelled(L);
    const Actor *actor = actor_at(world_of(L), slot);
    const Model *model = actor->traits.model;
    uint32_t node = (uint32_t)check_number(L, 2, "node", 1, model->nodes.count) - 1;
    if (lua_isboolean(L, 3))
        actor_show(world_of(L), slot, &model->nodes.items[node], lua_toboolean(L, 3));
    lua_pushboolean(L, !actor_hides(actor, node));
    return 1;
}

// places(actor) gives where each node is in the world.
static int places(lua_State *L) {
    const Actor *actor = actor_at(world_of(L), check_modelled(L));
    const Affine *pose = animation_pose(&world_of(L)->resources->poser, actor, 0);
    lua_newtable(L);
    for (uint32_t i = 0; i < actor->traits.model->nodes.count; i++) {
        push_vec3(L, actor_point(actor, vec3_scale(pose[i].origin, actor->traits.scale)));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

bool model_tool(Script *script, const char *module, const ModelRequest *request, Error *error) {
    lua_State *L = script->L;
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, "kernel.native");
    script_module(L, "model", "model.",
                  (luaL_Reg[]){{"describe", describe},
                               {"hold", hold},
                               {"shown", shown},
                               {"places", places},
                               {NULL, NULL}});
    lua_pop(L, 2);
    lua_pushstring(L, module);
    lua_newtable(L);
    set_words(L, "operands", request->operands);
    set_text(L, "clip", request->clip);
    set_text(L, "texture", request->texture);
    set_text(L, "draw", request->draw);
    set_flag(L, "window", request->window);
    if (request->seconds >= 0) set_number(L, "seconds", request->seconds);
    set_integer(L, "frames", (int64_t)request->frames);
    set_number(L, "yaw", request->yaw);
    return script_call(script, "run_tool", 2, 0, error);
}
