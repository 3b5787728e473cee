// The view's way to read the simulation's Lua.
#include "bindings/view/openers.h"
#include "bindings/view/picture.h"
#include "bindings/vm/read_only.h"

enum { DEEPEST_COPY = 32 };

// Copies the value on top of `from`. `seen` is a table in `to` of the tables copied so far, so that
// cycles are kept. What is not plain data becomes nil.
static void copy_plain(lua_State *from, lua_State *to, int seen, int depth) {
    const LuaVec3 *vector = to_tagged(from, -1, TAG_VEC3);
    const Handle *handle = to_tagged(from, -1, TAG_ACTOR);
    if (vector) {
        push_xyz(to, vector->x, vector->y, vector->z);
    } else if (handle) {
        push_actor(to, handle->ref);
    } else if (lua_isinteger(from, -1)) {
        lua_pushinteger(to, lua_tointeger(from, -1));
    } else if (lua_type(from, -1) == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, -1));
    } else if (lua_type(from, -1) == LUA_TSTRING) {
        lua_pushlstring(to, lua_tostring(from, -1), lua_rawlen(from, -1));
    } else if (lua_isboolean(from, -1)) {
        lua_pushboolean(to, lua_toboolean(from, -1));
    } else if (!lua_istable(from, -1) || depth == DEEPEST_COPY || !lua_checkstack(from, 6) ||
               !lua_checkstack(to, 8)) {
        lua_pushnil(to);
    } else if (lua_rawgetp(to, seen, lua_topointer(from, -1)) == LUA_TNIL) {
        lua_newtable(to);
        lua_copy(to, -1, -2);
        lua_rawsetp(to, seen, lua_topointer(from, -1));
        read_only_unwrap(from, -1);
        for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 2)) {
            lua_pushvalue(from, -2);
            copy_plain(from, to, seen, depth + 1);
            lua_pushvalue(from, -2);
            copy_plain(from, to, seen, depth + 1);
            lua_pop(from, 1);
            if (lua_isnil(to, -2)) {
                lua_pop(to, 2);
            } else {
                lua_rawset(to, -3);
            }
        }
    }
}

static int copy_answer(lua_State *L) {
    lua_newtable(L);
    copy_plain(host_of(L)->simulation->L, L, lua_gettop(L), 0);
    return 1;
}

// ask(question, subject) gives a copy of what the simulation's kernel answers. The subject is an
// actor or a string.
static int view_ask(lua_State *L) {
    Script *simulation = host_of(L)->simulation;
    const char *question = check_string(L, 1, "question");
    const Handle *handle = to_tagged(L, 2, TAG_ACTOR);
    int top = lua_gettop(simulation->L);
    if (!lua_checkstack(simulation->L, 8)) script_fail(L, "the simulation's stack is full");
    lua_pushstring(simulation->L, question);
    if (handle) {
        push_actor(simulation->L, handle->ref);
    } else {
        lua_pushstring(simulation->L, lua_tostring(L, 2));
    }
    Error error;
    if (!script_call(simulation, "answer", 2, 1, &error)) script_fail(L, "%s", error.message);
    lua_pushcfunction(L, copy_answer);
    int status = lua_pcall(L, 0, 1, 0);
    lua_settop(simulation->L, top);
    return status == LUA_OK ? 1 : lua_error(L);
}

void open_view_queries(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"ask", view_ask}, {NULL, NULL}});
}
