// The methods of an actor that are about its model.
#include "sim/actor/animation.h"
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "sim/actor/actor.h"
#include "sim/actor/hidden_nodes.h"

#include <stdlib.h>
#include <string.h>

static void offer_nodes(const Model *model, Suggestion *suggestion) {
    for (uint32_t i = 0; model && i < model->nodes.count; i++)
        suggest_offer(suggestion, model->nodes.items[i].name);
}

__attribute__((noreturn)) static void fail_lacking(lua_State *L, const Actor *self,
                                                   const char *what, const Suggestion *suggestion) {
    fail_unknown(L,
                 lua_pushfstring(L, "%s has %s %s", luaL_tolstring(L, 1, NULL),
                                 self->traits.model ? "no" : "no model, and so no", what),
                 suggestion);
}

static int method_socket(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    Suggestion suggestion = {.wanted = check_string(L, 2, "name")};
    Actor drawn;
    float ago = 0;
    if (script_of(L)->is_view) { // it sees the moment of its picture, between two ticks
        drawn = *self;
        drawn.pose = actor_pose_between(self, host_of(L)->blend);
        ago = (1 - host_of(L)->blend) * TICK_SECONDS;
        self = &drawn;
    }
    Vec3 position = actor_eye(self);
    if (self->traits.model_missing ||
        animation_socket(world_of(L), self, suggestion.wanted, ago, &position)) {
        push_vec3(L, position);
        return 1;
    }
    offer_nodes(self->traits.model, &suggestion);
    for (int i = 0; self->animator && i < self->animator->attachment_count; i++)
        offer_nodes(self->animator->attachments[i].model, &suggestion);
    fail_lacking(L, self, "socket", &suggestion);
}

static const ModelNode *check_node(lua_State *L, const Actor *self, const char *name) {
    const ModelNode *node = self->traits.model ? model_find_node(self->traits.model, name) : NULL;
    if (node) return node;
    Suggestion suggestion = {.wanted = name};
    offer_nodes(self->traits.model, &suggestion);
    fail_lacking(L, self, "socket", &suggestion);
}

static const Clip *find_clip(const Model *model, const char *name) {
    for (uint32_t i = 0; model && i < model->clips.count; i++) {
        if (strcmp(model->clips.items[i].name, name) == 0) return &model->clips.items[i];
    }
    return NULL;
}

static int method_has_clip(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    lua_pushboolean(L, find_clip(self->traits.model, check_string(L, 2, "clip")) != NULL);
    return 1;
}

static int method_has_socket(lua_State *L) {
    const Actor *self = actor_at(world_of(L), check_actor(L, 1, "self"));
    lua_pushboolean(L,
                    animation_socket(world_of(L), self, check_string(L, 2, "name"), 0, &(Vec3){0}));
    return 1;
}

static const Clip *check_clip(lua_State *L, const Actor *self) {
    const Model *model = self->traits.model;
    Suggestion suggestion = {.wanted = check_string(L, 2, "clip")};
    const Clip *clip = find_clip(model, suggestion.wanted);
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
        lua_getfield(L, -1, request->clip->name) == LUA_TNIL)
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

// A model that could not be read has been reported once, and is not complained of again.
static int method_play(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const Actor *self = actor_at(world_of(L), slot);
    if (self->traits.model_missing) return 0;
    PlayRequest request = {.loop = true, .speed = 1, .fade = 0.15f};
    lua_settop(L, 3);
    if (check_options(L, 3,
                      (const char *const[]){"loop", "speed", "fade", "layer", "restart", NULL})) {
        request.loop = field_boolean(L, 3, "loop", request.loop);
        request.restart = field_boolean(L, 3, "restart", false);
        request.speed = field_float(L, 3, "speed", request.speed, 0, 1000);
        request.fade = field_float(L, 3, "fade", request.fade, 0, 1000);
        if (lua_getfield(L, 3, "layer") != LUA_TNIL)
            request.root = check_node(L, self, check_string(L, -1, "layer"));
    }
    if (!request.root || !lua_isnil(L, 2)) request.clip = check_clip(L, self);
    if (request.clip) read_markers(L, &request);
    animation_play(world_of(L), slot, &request);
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
    lua_pushstring(L, playing->clip->name);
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

// attach(actor, the model's path or nil, socket)
static int native_attach(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const char *name = check_string(L, 3, "socket");
    if (actor_at(world_of(L), slot)->traits.model_missing) return 0;
    const ModelNode *socket = check_node(L, actor_at(world_of(L), slot), name);
    Error error;
    const Model *model = lua_isstring(L, 2) ? host_model(L, lua_tostring(L, 2), &error) : NULL;
    if (!animation_attach(world_of(L), slot, model, socket))
        script_fail(L, "an actor can have %d models attached", MOST_ATTACHMENTS);
    return 0;
}

void open_animation(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:",
                    (luaL_Reg[]){{"socket", method_socket},
                                 {"animation", method_animation},
                                 {"has_clip", method_has_clip},
                                 {"has_socket", method_has_socket},
                                 {NULL, NULL}});
    if (!script_of(L)->is_view)
        script_register(
            L, "actor:", (luaL_Reg[]){{"play", method_play}, {"show", method_show}, {NULL, NULL}});
    lua_pop(L, 1);
    script_register(L, "actor:",
                    (luaL_Reg[]){{"turns", native_turns}, {"attach", native_attach}, {NULL, NULL}});
}
