#include "bindings/sim/scene_actors.h"

#include "bindings/host/host.h"
#include "bindings/vm/arguments.h"
#include "content/import/import.h"
#include "content/variant/one_node.h"
#include "math/rotations.h"

#include <string.h>

#define THINNEST 0.01f

static void append_integer(lua_State *L, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static void set_box(lua_State *L, Bounds bounds, Quat facing) {
    Vec3 size = vec3_sub(bounds.max, bounds.min), feet = bounds_center(bounds);
    feet.y = bounds.min.y;
    push_vec3(L, vec3_of(maxf(size.x, THINNEST), maxf(size.y, THINNEST), maxf(size.z, THINNEST)));
    lua_setfield(L, -2, "box");
    push_vec3(L, quat_rotate(facing, feet));
    lua_setfield(L, -2, "position");
}

void set_node_shape(lua_State *L, const Geometry *draft, const Model *source, uint32_t node,
                    float turn) {
    if (!extra_find(&source->nodes.items[node].extras, "spawn") || source->nodes.items[node].empty)
        return;
    uint32_t offset = draft->model.vertices.count - source->vertices.count;
    Quat facing = quat_from_yaw(source->nodes.items[node].yaw + turn), back = quat_inverse(facing);
    Bounds bounds = bounds_empty();
    lua_newtable(L);
    for (uint32_t m = 0; m < source->meshes.count; m++) {
        ModelMesh mesh = source->meshes.items[m];
        if (!node_belongs_to(source, mesh.node, node)) continue;
        const Vertex *placed = draft->model.vertices.items + offset + mesh.first;
        for (uint32_t i = 0; i < mesh.count; i++)
            bounds = bounds_with(bounds, quat_rotate(back, placed[i].position));
        append_integer(L, offset + mesh.first);
        append_integer(L, mesh.count);
    }
    if (!lua_rawlen(L, -1)) {
        lua_pop(L, 1);
        return;
    }
    set_box(L, bounds, facing);
    lua_setfield(L, -2, "shape");
}

static uint32_t take_integer(lua_State *L, lua_Integer index, uint32_t most) {
    lua_rawgeti(L, -1, index);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value < 0 ? 0 : value > most ? most : (uint32_t)value;
}

// Marks the vertices of the shape at the top.
static void mark_shape(lua_State *L, bool *omitted, uint32_t count) {
    luaL_checktype(L, -1, LUA_TTABLE);
    for (lua_Integer i = 1; i < (lua_Integer)lua_rawlen(L, -1); i += 2) {
        uint32_t first = take_integer(L, i, count);
        memset(omitted + first, true, take_integer(L, i + 1, count - first));
    }
}

static void drop_triangles(Model *model, const bool *omitted) {
    uint32_t *indices = model->indices.items, kept = 0, parts = 0;
    for (uint32_t p = 0; p < model->parts.count; p++) {
        ModelPart part = model->parts.items[p];
        uint32_t first = kept;
        for (uint32_t i = part.first; i < part.first + part.count; i++) {
            if (!omitted[indices[i]]) indices[kept++] = indices[i];
        }
        if (kept > first)
            model->parts.items[parts++] = (ModelPart){first, kept - first, part.material};
    }
    model->indices.count = kept;
    model->parts.count = parts;
}

int level_omit(lua_State *L) {
    Model *model = &host_of(L)->draft.model;
    luaL_checktype(L, 1, LUA_TTABLE);
    bool *omitted = lua_newuserdatauv(L, model->vertices.count, 0);
    memset(omitted, false, model->vertices.count);
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++) {
        mark_shape(L, omitted, model->vertices.count);
        lua_pop(L, 1);
    }
    drop_triangles(model, omitted);
    return 0;
}
