// What is in a model: for checking a type against it, and for `aggro model`.
#include "bindings/files/openers.h"
#include "bindings/host/host.h"
#include "bindings/vm/fields.h"
#include "content/model/clip_names.h"
#include "content/model/skin.h"
#include "content/variant/variant.h"

// clip_lengths(a model's path) gives the seconds of each clip, by name.
static int clip_lengths(lua_State *L) {
    Error error;
    const Model *model = host_model(L, check_string(L, 1, "path"), &error);
    lua_newtable(L);
    for (uint32_t i = model ? model->clips.count : 0; i-- > 0;)
        set_number(L, clip_short_name(&model->clips.items[i]), model->clips.items[i].seconds);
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
    for (uint32_t i = 0, count = 0; i < model->nodes.count + model->aliases.count; i++) {
        const NodeAlias *alias =
            i < model->nodes.count ? NULL : &model->aliases.items[i - model->nodes.count];
        const ModelNode *node = &model->nodes.items[alias ? alias->node : i];
        const char *name = alias ? alias->name : node->name;
        if (model_find_node(model, name) != node || !name[0]) continue;
        lua_newtable(L);
        set_text(L, "name", name);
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

static int bone_names(lua_State *L) {
    lua_newtable(L);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, bone_name(bone));
    }
    return 1;
}

static const Model *check_model(lua_State *L, const char *path) {
    Error error;
    const Model *model = host_model(L, path, &error);
    if (!model) script_fail(L, "%s", error.message);
    return model;
}

// The string lasts as long as the table that holds it.
static const char *take_text(lua_State *L) {
    const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pop(L, 1);
    return text;
}

static void read_recipe(lua_State *L, int table, Recipe *recipe) {
    luaL_checktype(L, table, LUA_TTABLE);
    recipe->yaw = field_float(L, table, "yaw", 0, 0, 360);
    recipe->size = field_vec3(L, table, "size", (Vec3){0});
    lua_getfield(L, table, "node");
    recipe->node = take_text(L);
    lua_getfield(L, table, "texture");
    recipe->texture = take_text(L);
    for (HumanBone bone = 0; bone < BONE_COUNT; bone++) {
        lua_getfield(L, table, bone_name(bone));
        recipe->bones[bone] = take_text(L);
    }
    for (const char *path;
         lua_rawgeti(L, table, recipe->clip_file_count + 1), path = take_text(L);) {
        if (recipe->clip_file_count == MOST_CLIP_FILES)
            script_fail(L, "\"animations\" can name %d files", MOST_CLIP_FILES);
        recipe->clip_files[recipe->clip_file_count++] = (ClipFile){check_model(L, path), path};
    }
}

// vary_model(path, a kernel.Recipe) gives what stands for the variant's path from then on, and why
// anything is left out of it.
static int vary_model(lua_State *L) {
    const char *path = check_string(L, 1, "path");
    Recipe recipe = {.base = check_model(L, path)};
    read_recipe(L, 2, &recipe);
    if (recipe.node) path = lua_pushfstring(L, "brushes:%s", path); // a value for that prop
    Error error;
    const char *name = host_vary_model(L, path, &recipe, &error);
    if (!name) script_fail(L, "%s", error.message);
    lua_pushstring(L, name);
    lua_pushstring(L, check_model(L, name)->variant->problem);
    return 2;
}

void open_models(lua_State *L) {
    script_register(L, "",
                    (luaL_Reg[]){{"clip_lengths", clip_lengths},
                                 {"outline", outline},
                                 {"bone_names", bone_names},
                                 {"vary_model", vary_model},
                                 {NULL, NULL}});
}
