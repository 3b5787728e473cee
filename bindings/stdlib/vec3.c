// vec3: three doubles that never change.
#include "bindings/stdlib/openers.h"
#include "bindings/vm/arguments.h"

static const LuaVec3 *check_vector(lua_State *L, int index) {
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    if (!v) fail_argument(L, index, "other", "a vec3");
    return v;
}

static double check_part(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) fail_argument(L, index, name, "a number");
    return lua_tonumber(L, index);
}

static int return_vec3(lua_State *L, double x, double y, double z) {
    push_xyz(L, x, y, z);
    return 1;
}

// One number too many is most often a decimal comma.
static void check_count(lua_State *L, int most, const char *takes) {
    if (lua_gettop(L) > most && lua_type(L, most + 1) == LUA_TNUMBER)
        script_fail(L, "%s, and was given more; is there a comma for a decimal point?", takes);
}

static int vec3_new(lua_State *L) {
    if (lua_gettop(L) == 0) return return_vec3(L, 0, 0, 0);
    check_count(L, 3, "vec3 takes three numbers");
    double x = check_part(L, 1, "x"), y = check_part(L, 2, "y");
    return return_vec3(L, x, y, check_part(L, 3, "z"));
}

static double length_of(const LuaVec3 *v) {
    return sqrt(v->x * v->x + v->y * v->y + v->z * v->z);
}

static int method_length(lua_State *L) {
    lua_pushnumber(L, length_of(check_vector(L, 1)));
    return 1;
}

static int method_normalized(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    double length = length_of(v);
    return length == 0 ? return_vec3(L, 0, 0, 0)
                       : return_vec3(L, v->x / length, v->y / length, v->z / length);
}

static int method_flat(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    return return_vec3(L, v->x, 0, v->z);
}

static int method_rotated(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    check_count(L, 2, "vec3:rotated takes one number");
    double yaw = check_part(L, 2, "yaw"), s = sin(yaw * PI / 180), c = cos(yaw * PI / 180);
    if (fmod(yaw, 90) == 0) { // quarter turns are exact
        s = round(s);
        c = round(c);
    }
    return return_vec3(L, v->x * c + v->z * s, v->y, v->z * c - v->x * s);
}

static int method_yaw(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    lua_pushnumber(L, atan2(v->x, v->z) * 180 / PI);
    return 1;
}

static int method_dot(lua_State *L) {
    const LuaVec3 *a = check_vector(L, 1), *b = check_vector(L, 2);
    lua_pushnumber(L, a->x * b->x + a->y * b->y + a->z * b->z);
    return 1;
}

static int method_cross(lua_State *L) {
    const LuaVec3 *a = check_vector(L, 1), *b = check_vector(L, 2);
    return return_vec3(L, a->y * b->z - a->z * b->y, a->z * b->x - a->x * b->z,
                       a->x * b->y - a->y * b->x);
}

// With `scalars`, a number stands for a vector of three of it.
static LuaVec3 operand(lua_State *L, int index, const char *verb, bool scalars) {
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    if (v) return *v;
    if (!scalars || lua_type(L, index) != LUA_TNUMBER)
        script_fail(L, "cannot %s a %s and a %s", verb, kind_of(L, 1), kind_of(L, 2));
    double n = lua_tonumber(L, index);
    return (LuaVec3){TAG_VEC3, n, n, n};
}

static int meta_add(lua_State *L) {
    LuaVec3 a = operand(L, 1, "add", false), b = operand(L, 2, "add", false);
    return return_vec3(L, a.x + b.x, a.y + b.y, a.z + b.z);
}

static int meta_sub(lua_State *L) {
    LuaVec3 a = operand(L, 1, "subtract", false), b = operand(L, 2, "subtract", false);
    return return_vec3(L, a.x - b.x, a.y - b.y, a.z - b.z);
}

static int meta_mul(lua_State *L) {
    LuaVec3 a = operand(L, 1, "multiply", true), b = operand(L, 2, "multiply", true);
    return return_vec3(L, a.x * b.x, a.y * b.y, a.z * b.z);
}

static int meta_div(lua_State *L) {
    LuaVec3 a = operand(L, 1, "divide", true), b = operand(L, 2, "divide", true);
    return return_vec3(L, a.x / b.x, a.y / b.y, a.z / b.z);
}

static int meta_unm(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    return return_vec3(L, 0 - v->x, 0 - v->y, 0 - v->z);
}

static int meta_eq(lua_State *L) {
    const LuaVec3 *a = to_tagged(L, 1, TAG_VEC3), *b = to_tagged(L, 2, TAG_VEC3);
    lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
    return 1;
}

static int meta_tostring(lua_State *L) {
    const LuaVec3 *v = check_vector(L, 1);
    char text[100];
    snprintf(text, sizeof text, "vec3(%g, %g, %g)", v->x + 0.0, v->y + 0.0, v->z + 0.0);
    lua_pushstring(L, text);
    return 1;
}

static int meta_newindex(lua_State *L) {
    script_fail(L, "a vec3 cannot be changed; make a new one, such as vec3(v.x, 0, v.z)");
}

// Upvalue 1 is the table of methods.
static int meta_index(lua_State *L) {
    const LuaVec3 *v = lua_touserdata(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (key[0] >= 'x' && key[0] <= 'z' && !key[1]) {
        lua_pushnumber(L, key[0] == 'x' ? v->x : key[0] == 'y' ? v->y : v->z);
        return 1;
    }
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    Suggestion suggestion = {.wanted = lua_isstring(L, 2) ? lua_tostring(L, 2) : kind_of(L, 2)};
    offer_keys(L, lua_upvalueindex(1), &suggestion);
    fail_unknown(L, "a vec3 has no", &suggestion);
}

void open_vec3(lua_State *L) {
    lua_newtable(L);
    script_register(L, "vec3.",
                    (luaL_Reg[]){{"__add", meta_add},
                                 {"__sub", meta_sub},
                                 {"__mul", meta_mul},
                                 {"__div", meta_div},
                                 {"__unm", meta_unm},
                                 {"__eq", meta_eq},
                                 {"__tostring", meta_tostring},
                                 {"__newindex", meta_newindex},
                                 {NULL, NULL}});
    lua_newtable(L);
    script_register(L, "vec3:",
                    (luaL_Reg[]){{"length", method_length},
                                 {"normalized", method_normalized},
                                 {"flat", method_flat},
                                 {"rotated", method_rotated},
                                 {"yaw", method_yaw},
                                 {"dot", method_dot},
                                 {"cross", method_cross},
                                 {NULL, NULL}});
    lua_pushcclosure(L, meta_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pushliteral(L, "vec3");
    lua_setfield(L, -2, "__metatable");
    lua_pushliteral(L, "vec3");
    lua_setfield(L, -2, "__name");
    script_of(L)->vec3_meta = luaL_ref(L, LUA_REGISTRYINDEX);
    script_register(L, "", (luaL_Reg[]){{"vec3", vec3_new}, {NULL, NULL}});
}
