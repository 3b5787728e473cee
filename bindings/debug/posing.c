// aggro.debug.pose: what shapes an actor's pose, besides its clips.
#include "bindings/debug/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/fields.h"
#include "sim/actor/actor.h"
#include "sim/animation/hidden_nodes.h"
#include "sim/animation/root_motion.h"

enum { PATH_STEPS = 24 };

// The nodes that are hidden, or else shown, where their parents are not.
static void set_nodes(lua_State *L, const char *key, const Actor *actor, bool are_hidden) {
    const HiddenNodes *hidden = actor_hidden(actor);
    const Model *model = actor->traits.model;
    lua_newtable(L);
    for (uint32_t node = 0, count = 0; hidden && node < model->nodes.count; node++) {
        if (hidden_has(hidden, node) != are_hidden || !hidden_begins_at(hidden, model, node))
            continue;
        lua_pushstring(L, model->nodes.items[node].name);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, key);
}

static void set_reaches(lua_State *L, const Actor *actor) {
    lua_newtable(L);
    for (int i = 0, count = 0; actor->animator && i < actor->animator->reach_count; i++) {
        const Reach *reach = &actor->animator->reaches[i];
        if (!reach->wanted) continue;
        lua_newtable(L);
        set_text(L, "node", actor->traits.model->nodes.items[reach->node].name);
        set_vec3(L, "position", reach->point);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "reaches");
}

// With root motion the actor is part of the way along it. Without, it stays at the start.
static void set_root_path(lua_State *L, const Actor *actor) {
    const Playing *now = &actor->animator->layers[0].now;
    const Model *model = actor->traits.model;
    RootPath path = now->clip ? root_path_find(model, now->clip) : (RootPath){0};
    if (!path.moves) return;
    RootPlace here =
        root_path_at(&path, model, now->clip, now->root_motion ? (float)now->seconds : 0);
    lua_createtable(L, PATH_STEPS + 1, 0);
    for (int i = 0; i <= PATH_STEPS; i++) {
        RootPlace there =
            root_path_at(&path, model, now->clip, now->clip->seconds * (float)i / PATH_STEPS);
        Vec3 move = root_move_between(here, there).position;
        push_vec3(L, actor_point(actor, vec3_scale(move, actor->traits.scale)));
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "root_path");
}

static void set_warp(lua_State *L, const Warp *warp) {
    const Actor *target = actor_find(world_of(L), warp->to.actor);
    lua_newtable(L);
    set_vec3(L, "to", target ? target->pose.position : warp->to.point);
    set_number(L, "within", warp->within);
    set_number(L, "by", warp->by);
    lua_setfield(L, -2, "warp");
}

static int debug_pose(lua_State *L) {
    Actor actor = *actor_at(world_of(L), check_actor(L, 1, "actor"));
    actor.pose = actor_pose_between(&actor, host_of(L)->blend);
    const Animator *animator = actor.animator;
    lua_newtable(L);
    set_nodes(L, "hidden", &actor, true);
    set_nodes(L, "shown", &actor, false);
    set_reaches(L, &actor);
    set_flag(L, "root_motion", animation_root_path(&actor) != NULL);
    if (!animator) return 1;
    set_root_path(L, &actor);
    if (animator->root_motion && animator->root_motion->warped)
        set_warp(L, &animator->root_motion->warp);
    if (animator->gaze && animator->gaze->wanted) {
        const Actor *target = actor_find(world_of(L), animator->gaze->target.actor);
        set_vec3(L, "look_at", target ? actor_eye(target) : animator->gaze->target.point);
    }
    return 1;
}

void open_debug_pose(lua_State *L) {
    script_module(L, "inspect", "debug.", (luaL_Reg[]){{"pose", debug_pose}, {NULL, NULL}});
}
