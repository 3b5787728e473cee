// The methods of an actor that are about its clips.
#include "sim/animation/animation.h"
#include "bindings/sim/model_parts.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "content/model/clip_names.h"
#include "sim/actor/actor.h"
#include "sim/animation/hidden_nodes.h"

#include <stdlib.h>
#include <string.h>

static int method_has_clip(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    lua_pushboolean(L, model_find_clip(self->traits.model, check_string(L, 2, "clip")) != NULL);
    return 1;
}

static int method_clip_info(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    const Clip *clip = model_find_clip(self->traits.model, check_string(L, 2, "clip"));
    if (!clip) {
        lua_pushnil(L);
        return 1;
    }
    RootPlace end = root_path_find(self->traits.model, clip).end;
    lua_createtable(L, 0, 3);
    lua_pushnumber(L, clip->seconds);
    lua_setfield(L, -2, "length");
    push_vec3(L, vec3_scale(end.position, self->traits.scale));
    lua_setfield(L, -2, "travel");
    lua_pushnumber(L, end.yaw);
    lua_setfield(L, -2, "turn");
    return 1;
}

static const Clip *check_clip(lua_State *L, const Actor *self) {
    const Model *model = self->traits.model;
    Suggestion suggestion = {.wanted = check_string(L, 2, "clip")};
    const Clip *clip = model_find_clip(model, suggestion.wanted);
    if (clip) return clip;
    for (uint32_t i = 0; model && i < model->clips.count; i++)
        suggest_offer(&suggestion, model->clips.items[i].name);
    fail_lacking(L, self, "clip", &suggestion);
}

static int by_time(const void *left, const void *right) {
    const Marker *a = left, *b = right;
    return a->seconds != b->seconds ? (a->seconds > b->seconds) - (a->seconds < b->seconds)
                                    : strcmp(a->name, b->name);
}

static void read_markers(lua_State *L, PlayRequest *request) {
    handle_push_field(L, 1, "props");
    if (lua_getfield(L, -1, "markers") != LUA_TTABLE ||
        (lua_getfield(L, -1, request->clip->name) == LUA_TNIL &&
         lua_getfield(L, -2, clip_short_name(request->clip)) == LUA_TNIL))
        return;
    if (!lua_istable(L, -1))
        fail_argument(L, -1, "markers", "a table of clips, each such as { hit = 0.4 }");
    read_only_unwrap(L, -1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (request->marker_count == MOST_MARKERS || lua_type(L, -2) != LUA_TSTRING ||
            lua_rawlen(L, -2) >= LABEL_SIZE) {
            script_fail(L, "a clip can have %d markers, with names of up to %d bytes", MOST_MARKERS,
                        LABEL_SIZE - 1);
        }
        Marker *marker = &request->markers[request->marker_count++];
        marker->seconds = check_float(L, -1, lua_tostring(L, -2), 0, 1e6);
        memcpy(marker->name, lua_tostring(L, -2), lua_rawlen(L, -2));
    }
    qsort(request->markers, (size_t)request->marker_count, sizeof(Marker), by_time);
}

// `by` is on top of the stack.
static float check_warp_time(lua_State *L, const PlayRequest *request) {
    if (lua_isnil(L, -1)) return INFINITY;
    if (lua_type(L, -1) == LUA_TNUMBER) return check_float(L, -1, "by", 0, 1e6);
    if (lua_type(L, -1) != LUA_TSTRING) fail_argument(L, -1, "by", "a marker's name, or seconds");
    Suggestion suggestion = {.wanted = lua_tostring(L, -1)};
    for (int i = 0; i < request->marker_count; i++) {
        if (strcmp(request->markers[i].name, suggestion.wanted) == 0)
            return request->markers[i].seconds;
        suggest_offer(&suggestion, request->markers[i].name);
    }
    fail_unknown(L,
                 lua_pushfstring(L, "actor:play: for \"by\", the clip \"%s\" has no marker",
                                 request->clip->name),
                 &suggestion);
}

// Its table is on top of the stack.
static Warp check_warp(lua_State *L, const Actor *self, const PlayRequest *request) {
    if (!lua_istable(L, -1))
        fail_argument(L, -1, "warp", "a table such as { to = foe, by = \"hit\", within = 1.2 }");
    int table = lua_gettop(L);
    check_options(L, table,
                  (const char *const[]){"to", "by", "within", "max_speed", "max_turn", NULL});
    lua_getfield(L, table, "to");
    Warp warp = {.to = check_place(L, -1, "to")};
    const Actor *other = actor_find(world_of(L), warp.to.actor);
    float touching = other ? self->traits.radius + other->traits.radius : 0;
    warp.within = field_float(L, table, "within", touching, 0, WORLD_REACH);
    warp.max_speed = minf(field_float(L, table, "max_speed", INFINITY, 0, INFINITY), FASTEST_ACTOR);
    warp.max_turn =
        minf(field_float(L, table, "max_turn", INFINITY, 0, INFINITY), FASTEST_WARP_TURN);
    lua_getfield(L, table, "by");
    warp.by = minf(check_warp_time(L, request), request->clip->seconds);
    return warp;
}

static void read_root_motion(lua_State *L, const Actor *self, PlayRequest *request, Warp *warp) {
    bool warped = lua_getfield(L, 3, "warp") != LUA_TNIL && lua_toboolean(L, -1);
    request->root_motion = field_boolean(L, 3, "root_motion", warped);
    if (warped && !request->root_motion)
        script_fail(L, "actor:play: a warp is root motion, so \"root_motion\" cannot be false");
    if (request->root_motion && (request->root || !request->clip))
        script_fail(L, "actor:play: a clip on a layer cannot have root motion or a warp");
    if (request->root_motion && request->pace > 0)
        script_fail(L, "actor:play: a clip that moves the actor cannot also keep \"pace\" with it");
    if (!warped) return;
    *warp = check_warp(L, self, request);
    request->warp = warp;
}

// A model that could not be read has been reported once, and is not complained of again.
static int method_play(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const Actor *self = actor_at(world_of(L), slot);
    if (self->traits.model_missing) return 0;
    PlayRequest request = {.loop = true, .speed = 1, .fade = 0.15f};
    lua_settop(L, 3);
    static const char *const OPTIONS[] = {"loop", "speed",       "fade", "layer", "restart",
                                          "from", "root_motion", "warp", "pace",  NULL};
    bool has_options = check_options(L, 3, OPTIONS);
    if (has_options) {
        request.from = field_float(L, 3, "from", 0, 0, 1e6);
        request.loop = field_boolean(L, 3, "loop", request.loop);
        request.restart = field_boolean(L, 3, "restart", false);
        request.speed = field_float(L, 3, "speed", request.speed, 0, 1000);
        request.pace = field_float(L, 3, "pace", 0, 1e-6, 1e6);
        request.fade = field_float(L, 3, "fade", request.fade, 0, 1000);
        if (lua_getfield(L, 3, "layer") != LUA_TNIL)
            request.root = check_node(L, self, check_string(L, -1, "layer"));
    }
    if (!request.root || !lua_isnil(L, 2)) request.clip = check_clip(L, self);
    request.short_named = request.clip && strcmp(request.clip->name, lua_tostring(L, 2)) != 0;
    if (request.clip) read_markers(L, &request);
    Warp warp;
    if (has_options) read_root_motion(L, self, &request, &warp);
    animation_play(world_of(L), slot, &request);
    motion_at(world_of(L), slot)->dozing = false;
    return 0;
}

static int method_show(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const Actor *self = actor_at(world_of(L), slot);
    const char *name = check_string(L, 2, "node");
    if (!lua_isboolean(L, 3)) fail_argument(L, 3, "shown", "true or false");
    bool shown = lua_toboolean(L, 3);
    if (!self->traits.model_missing)
        actor_show(world_of(L), slot, check_node(L, self, name), shown);
    return 0;
}

// animation(on the upper layer?)
static int method_animation(lua_State *L) {
    const Animator *animator = actor_at(world_of(L), check_actor(L, 1, "self"))->animator;
    const Playing *playing = animator ? &animator->layers[lua_toboolean(L, 2)].now : NULL;
    if (!playing || !playing->clip) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushstring(L, playing->short_named ? clip_short_name(playing->clip) : playing->clip->name);
    lua_pushnumber(L, playing->seconds);
    lua_pushboolean(L, playing_finished(playing));
    return 3;
}

// turns(actor, layer or nil) gives a number that changes when the layer's clip ends, comes round or
// is replaced, or nil if it is over; and the layer, which by default is the one last played on.
static int native_turns(lua_State *L) {
    const Animator *animator = actor_at(world_of(L), check_actor(L, 1, "self"))->animator;
    int index = animator ? (int)luaL_optinteger(L, 2, animator->latest) : 0;
    if (!animator || playing_finished(&animator->layers[index].now)) return 0;
    lua_pushinteger(L, animator->layers[index].turns);
    lua_pushinteger(L, index);
    return 2;
}

void open_animation(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:",
                    (luaL_Reg[]){{"clip_info", method_clip_info},
                                 {"animation", method_animation},
                                 {"has_clip", method_has_clip},
                                 {NULL, NULL}});
    if (!script_of(L)->is_view)
        script_register(
            L, "actor:", (luaL_Reg[]){{"play", method_play}, {"show", method_show}, {NULL, NULL}});
    lua_pop(L, 1);
    script_register(L, "actor:", (luaL_Reg[]){{"turns", native_turns}, {NULL, NULL}});
}
