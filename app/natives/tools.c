// What the kernel's tools need of C, and the way in to them.
#include "app/natives/tools.h"

#include "app/replay/recorder.h"
#include "bindings/vm/arguments.h"

#include "app/game/game_state.h"
#include "app/natives/openers.h"

static void set_words(lua_State *L, const char *key, Words words) {
    lua_createtable(L, words.count, 0);
    for (int i = 0; i < words.count; i++) {
        lua_pushstring(L, words.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, key);
}

bool game_run_tool(Game *game, const ToolRequest *request, bool *good, Error *error) {
    lua_State *L = game->host.simulation->L;
    lua_pushstring(L, request->tool);
    lua_newtable(L);
    set_words(L, "operands", request->operands);
    set_words(L, "filters", request->filters);
    lua_pushstring(L, request->output);
    lua_setfield(L, -2, "output");
    bool drives = game->recorder && request->change;
    if (drives) recorder_change(game, request->change, "", 0);
    if (drives) game->recorder->driven = true;
    if (!script_call(game->host.simulation, "run_tool", 2, 1, error)) return false;
    *good = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return true;
}

static void push_named(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "name");
}

static void set_clips(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (uint32_t i = 0; i < model->clips.count; i++) {
        push_named(L, model->clips.items[i].name);
        lua_pushnumber(L, model->clips.items[i].seconds);
        lua_setfield(L, -2, "seconds");
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "clips");
}

static void set_sockets(lua_State *L, const Model *model) {
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (model_find_node(model, node->name) != node || !node->name[0]) continue;
        push_named(L, node->name);
        push_vec3(L, node->position);
        lua_setfield(L, -2, "position");
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "sockets");
}

// outline(path) gives a kernel.Outline, or nil and the reason.
static int tools_outline(lua_State *L) {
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
    push_vec3(L, bounds.min);
    lua_setfield(L, -2, "min");
    push_vec3(L, bounds.max);
    lua_setfield(L, -2, "max");
    lua_pushinteger(L, model->indices.count / 3);
    lua_setfield(L, -2, "triangles");
    return 1;
}

void open_tools(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"outline", tools_outline}, {NULL, NULL}});
}
