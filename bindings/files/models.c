// What is in a model: for checking a type against it, and for `aggro model`.
#include "bindings/files/openers.h"
#include "bindings/host/host.h"
#include "bindings/vm/fields.h"

// clip_lengths(a model's path) gives the seconds of each clip, by name.
static int clip_lengths(lua_State *L) {
    Error error;
    const Model *model = host_model(L, check_string(L, 1, "path"), &error);
    lua_newtable(L);
    for (uint32_t i = model ? model->clips.count : 0; i-- > 0;) { // the first of a name is played
        lua_pushnumber(L, model->clips.items[i].seconds);
        lua_setfield(L, -2, model->clips.items[i].name);
    }
    return 1;
}

static void set_clips(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        lua_newtable(L);
        set_text(L, "name", model->clips.items[i].name);
        set_number(L, "seconds", model->clips.items[i].seconds);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "clips");
}

static void set_sockets(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (model_find_node(model, node->name) != node || !node->name[0]) continue;
        lua_newtable(L);
        set_text(L, "name", node->name);
        set_vec3(L, "position", node->position);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "sockets");
}

// outline(path) gives a kernel.Outline, or nil and the reason.
static int outline(lua_State *L) {
    Error error;
    const Model *model = host_model(L, check_string(L, 1, "path"), &error);
    if (!model) {
        lua_pushnil(L);
        lua_pushstring(L, error.message);
        return 2;
    }
    Bounds bounds = model_bounds(model);
    lua_newtable(L);
    set_clips(L, model);
    set_sockets(L, model);
    set_vec3(L, "min", bounds.min);
    set_vec3(L, "max", bounds.max);
    set_integer(L, "triangles", model->indices.count / 3);
    return 1;
}

void open_models(lua_State *L) {
    script_register(
        L, "", (luaL_Reg[]){{"clip_lengths", clip_lengths}, {"outline", outline}, {NULL, NULL}});
}
