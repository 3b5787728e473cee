// Moves one named field between a C struct and a table.
#include "bindings/host/host.h"
#include "bindings/save/saves.h"

#include <stdio.h>
#include <string.h>

static double within(double value, double low, double high) {
    if (isnan(value)) value = 0;
    return value < low ? low : value > high ? high : value;
}

static bool is_blank(double value) {
    return value == 0 && !signbit(value);
}

void visit_flag(Fields *fields, const char *name, bool *value) {
    lua_State *L = fields->L;
    if (fields->loading) {
        lua_getfield(L, -1, name);
        *value = lua_toboolean(L, -1);
        lua_pop(L, 1);
    } else if (*value) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, name);
    }
}

void visit_double(Fields *fields, const char *name, double *value, double low, double high) {
    lua_State *L = fields->L;
    if (fields->loading) {
        *value =
            within(lua_getfield(L, -1, name) == LUA_TNUMBER ? lua_tonumber(L, -1) : 0, low, high);
        lua_pop(L, 1);
    } else if (!is_blank(*value)) {
        lua_pushnumber(L, *value);
        lua_setfield(L, -2, name);
    }
}

void visit_float(Fields *fields, const char *name, float *value, float low, float high) {
    double wide = *value;
    visit_double(fields, name, &wide, low, high);
    if (fields->loading) *value = (float)wide;
}

int64_t visit_whole(Fields *fields, const char *name, int64_t value, int64_t low, int64_t high) {
    lua_State *L = fields->L;
    if (fields->loading) {
        value = lua_getfield(L, -1, name) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
        lua_pop(L, 1);
        return value < low ? low : value > high ? high : value;
    }
    if (!value) return 0;
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
    return value;
}

const char *visit_text(Fields *fields, const char *name, const char *value) {
    lua_State *L = fields->L;
    if (fields->loading) {
        value = lua_getfield(L, -1, name) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
        lua_pop(L, 1);
    } else if (value) {
        lua_pushstring(L, value);
        lua_setfield(L, -2, name);
    }
    return value;
}

int visit_choice(Fields *fields, const char *name, int value, const char *const *choices) {
    const char *chosen = visit_text(fields, name, value ? choices[value] : NULL);
    for (int i = 0; chosen && choices[i]; i++) {
        if (strcmp(choices[i], chosen) == 0) return i;
    }
    return 0;
}

void visit_vec3(Fields *fields, const char *name, Vec3 *value, float reach) {
    lua_State *L = fields->L;
    if (fields->loading) {
        lua_getfield(L, -1, name);
        const LuaVec3 *v = to_tagged(L, -1, TAG_VEC3);
        *value = v ? (Vec3){(float)within(v->x, -reach, reach), (float)within(v->y, -reach, reach),
                            (float)within(v->z, -reach, reach)}
                   : (Vec3){0};
        lua_pop(L, 1);
    } else if (!is_blank(value->x) || !is_blank(value->y) || !is_blank(value->z)) {
        push_vec3(L, *value);
        lua_setfield(L, -2, name);
    }
}

void visit_actor(Fields *fields, const char *name, ActorRef *value) {
    lua_State *L = fields->L;
    if (fields->loading) {
        lua_getfield(L, -1, name);
        const Handle *handle = to_tagged(L, -1, TAG_ACTOR);
        *value = handle ? handle->ref : (ActorRef){0};
        lua_pop(L, 1);
    } else if (value->id) {
        push_actor(L, *value);
        lua_setfield(L, -2, name);
    }
}

void visit_model(Fields *fields, const char *name, const Model **value) {
    const ModelCache *models = &world_of(fields->L)->resources->models;
    const char *path = NULL;
    for (uint32_t i = 0; *value && i < models->count; i++) {
        if (models->items[i].model == *value) path = models->items[i].path;
    }
    path = visit_text(fields, name, path);
    if (!fields->loading || !path) return;
    Error error;
    if (files_kind(path) == FILE_REGULAR) *value = host_model(fields->L, path, &error);
    if (!*value) fields_lose(fields, "model", path);
}

static bool keep_if_table(lua_State *L) {
    if (lua_istable(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

bool fields_enter(Fields *fields, const char *name, bool present) {
    lua_State *L = fields->L;
    if (fields->loading) {
        lua_getfield(L, -1, name);
        return keep_if_table(L);
    }
    if (!present) return false;
    lua_createtable(L, 0, 4);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, name);
    return true;
}

bool fields_enter_item(Fields *fields, uint32_t index, uint32_t count) {
    lua_State *L = fields->L;
    if (fields->loading) {
        lua_rawgeti(L, -1, index + 1);
        return keep_if_table(L);
    }
    if (index >= count) return false;
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, index + 1);
    return true;
}

void fields_leave(Fields *fields) {
    lua_pop(fields->L, 1);
}

void fields_lose(Fields *fields, const char *kind, const char *name) {
    snprintf(fields->lost, sizeof fields->lost, "%s \"%.200s\"", kind, name);
}

int fields_give_lost(Fields *fields) {
    if (!fields->lost[0]) return 0;
    lua_pushstring(fields->L, fields->lost);
    return 1;
}
