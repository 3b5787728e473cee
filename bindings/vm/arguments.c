#include "bindings/vm/arguments.h"

#include "bindings/vm/read_only.h"
#include "sim/actor/actor.h"

#include <stdlib.h>
#include <string.h>

// Every binding has its name as its first upvalue.
static const char *own_name(lua_State *L) {
    const char *name = lua_type(L, lua_upvalueindex(1)) == LUA_TSTRING
                           ? lua_tostring(L, lua_upvalueindex(1))
                           : NULL;
    return name ? name : "?";
}

static const char *describe_value(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING && lua_rawlen(L, index) < 60)
        return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    bool shown = lua_type(L, index) == LUA_TNUMBER || lua_isboolean(L, index) ||
                 to_tagged(L, index, TAG_VEC3);
    return shown ? luaL_tolstring(L, index, NULL) : kind_of(L, index);
}

const char *colon_advice(lua_State *L) {
    lua_Debug frame;
    int caller = script_caller(L, 0, &frame), top = lua_gettop(L);
    if (caller < 1 || !lua_getstack(L, caller - 1, &frame)) return "";
    lua_getinfo(L, "nf", &frame);
    bool is_method = lua_iscfunction(L, -1) && lua_getupvalue(L, -1, 1) &&
                     lua_type(L, -1) == LUA_TSTRING && strchr(lua_tostring(L, -1), ':');
    lua_settop(L, top);
    bool has_dot = is_method && strcmp(frame.namewhat, "field") == 0;
    return has_dot ? "; it is a method, so call it with a colon, not a dot" : "";
}

void fail_argument(lua_State *L, int index, const char *name, const char *expected) {
    const char *function = own_name(L), *got = describe_value(L, lua_absindex(L, index));
    int position = index - (strchr(function, ':') != NULL);
    if (index < 0) script_fail(L, "%s: \"%s\" must be %s, not %s", function, name, expected, got);
    if (position == 0) script_fail(L, "%s is a method; call it with a colon, not a dot", function);
    script_fail(L, "%s: argument #%d (%s) must be %s, not %s%s", function, position, name, expected,
                got, colon_advice(L));
}

void fail_unknown(lua_State *L, const char *what, const Suggestion *suggestion) {
    if (!suggestion->best[0]) script_fail(L, "%s \"%s\"", what, suggestion->wanted);
    script_fail(L, "%s \"%s\" (did you mean \"%s\"?)", what, suggestion->wanted, suggestion->best);
}

void offer_keys(lua_State *L, int table, Suggestion *suggestion) {
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) suggest_offer(suggestion, lua_tostring(L, -2));
    }
}

static void check_fence(lua_State *L) {
    if (script_of(L)->fenced) script_fail(L, "the world cannot be used while a level loads");
}

void check_playing(lua_State *L) {
    check_fence(L);
    if (!script_of(L)->defining) return;
    script_fail(L,
                "%s cannot be used at a file's top level, which only defines and runs again at "
                "each reload; use it in a handler",
                own_name(L));
}

double check_number(lua_State *L, int index, const char *name, double low, double high) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (value >= low && value <= high) return value;
    char expected[80];
    snprintf(expected, sizeof expected,
             high < 1e30 ? "a number from %g to %g" : "a number from %g up", low, high);
    fail_argument(L, index, name, low < -1e30 ? "a finite number" : expected);
}

float check_float(lua_State *L, int index, const char *name, double low, double high) {
    double value = check_number(L, index, name, low, high);
    return value > 1e30 ? INFINITY : (float)value;
}

const char *check_string(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) fail_argument(L, index, name, "a string");
    const char *text = lua_tostring(L, index);
    if (strlen(text) != lua_rawlen(L, index))
        fail_argument(L, index, name, "a string without a zero byte");
    return text;
}

Vec3 check_vec3(lua_State *L, int index, const char *name) {
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    if (!v) fail_argument(L, index, name, "a vec3");
    if (!(fabs(v->x) <= WORLD_REACH && fabs(v->y) <= WORLD_REACH && fabs(v->z) <= WORLD_REACH)) {
        fail_argument(L, index, name, "a finite vec3 with no part beyond 100000");
    }
    return (Vec3){(float)v->x, (float)v->y, (float)v->z};
}

// As in CSS, a part with one digit has it twice.
static bool read_hex_color(const char *text, float parts[4]) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[1 + digits])
        return false;
    size_t width = digits < 6 ? 4 : 8, count = 4 * digits / width;
    unsigned long bits = strtoul(text + 1, NULL, 16), full = (1UL << width) - 1;
    for (size_t i = 0; i < count; i++)
        parts[i] = (float)(bits >> width * (count - 1 - i) & full) / (float)full;
    return true;
}

static bool read_listed_color(lua_State *L, int index, float parts[4]) {
    read_only_unwrap(L, index);
    size_t count = lua_rawlen(L, index);
    bool ok = count == 3 || count == 4;
    for (size_t i = 0; ok && i < count; i++) {
        ok = lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TNUMBER;
        parts[i] = (float)fmin(fmax(lua_tonumber(L, -1), 0), 1);
        lua_pop(L, 1);
    }
    return ok;
}

Color check_color(lua_State *L, int index, const char *name) {
    float parts[4] = {0, 0, 0, 1};
    if (to_tagged(L, index, TAG_VEC3)) {
        Vec3 v = check_vec3(L, index, name);
        return (Color){clampf(v.x, 0, 1), clampf(v.y, 0, 1), clampf(v.z, 0, 1), 1};
    }
    bool ok = lua_type(L, index) == LUA_TSTRING
                  ? read_hex_color(lua_tostring(L, index), parts)
                  : lua_istable(L, index) && read_listed_color(L, index, parts);
    if (!ok) fail_argument(L, index, name, "a colour such as \"#ff8800\" or { 1, 0.5, 0 }");
    return (Color){parts[0], parts[1], parts[2], parts[3]};
}

inline Handle *check_handle(lua_State *L, int index, const char *name) {
    Handle *handle = to_tagged(L, index, TAG_ACTOR);
    if (!handle) fail_argument(L, index, name, "an actor");
    return handle;
}

inline bool handle_exists(lua_State *L, const Handle *handle) {
    check_fence(L);
    return !handle->removed && actor_find(world_of(L), handle->ref);
}

__attribute__((noreturn, cold)) static void fail_removed(lua_State *L, int index,
                                                         const Handle *handle) {
    const char *who = luaL_tolstring(L, index, NULL), *advice = "ask exists() or alive() first";
    if (!handle->removed) script_fail(L, "%s: %s has been removed; %s", own_name(L), who, advice);
    script_fail(L, "%s: %s was removed at tick %lld; %s", own_name(L), who,
                (long long)handle->removed_tick, advice);
}

uint32_t check_actor(lua_State *L, int index, const char *name) {
    const Handle *handle = check_handle(L, index, name);
    if (!handle_exists(L, handle)) fail_removed(L, index, handle);
    return handle->ref.slot;
}

Place check_place(lua_State *L, int index, const char *name) {
    const Handle *handle = to_tagged(L, index, TAG_ACTOR);
    if (!handle) {
        if (!to_tagged(L, index, TAG_VEC3)) fail_argument(L, index, name, "an actor or a vec3");
        return (Place){.point = check_vec3(L, index, name)};
    }
    if (!handle_exists(L, handle)) fail_removed(L, index, handle);
    return (Place){handle->ref, actor_at(world_of(L), handle->ref.slot)->pose.position};
}

static int find_choice(lua_State *L, const char *what, const char *name,
                       const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        if (choices[i][0] == name[0] && strcmp(choices[i], name) == 0) return i;
    }
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; choices[i]; i++) suggest_offer(&suggestion, choices[i]);
    const char *problem = lua_pushfstring(L, "%s: there is no %s", own_name(L), what);
    if (suggestion.best[0]) fail_unknown(L, problem, &suggestion);
    const char *list = choices[0];
    for (int i = 1; choices[i]; i++) list = lua_pushfstring(L, "%s, %s", list, choices[i]);
    script_fail(L, "%s \"%s\"; the choices are %s", problem, name, list);
}

bool check_options(lua_State *L, int index, const char *const *names) {
    if (lua_isnoneornil(L, index)) return false;
    if (!lua_istable(L, index)) fail_argument(L, index, "options", "a table");
    read_only_unwrap(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            fail_argument(L, index, "options", "a table of named values");
        find_choice(L, "option", lua_tostring(L, -2), names);
    }
    return true;
}

double field_number(lua_State *L, int table, const char *name, double fallback, double low,
                    double high) {
    if (lua_getfield(L, table, name) != LUA_TNIL) fallback = check_number(L, -1, name, low, high);
    lua_pop(L, 1);
    return fallback;
}

float field_float(lua_State *L, int table, const char *name, float fallback, double low,
                  double high) {
    if (lua_getfield(L, table, name) != LUA_TNIL) fallback = check_float(L, -1, name, low, high);
    lua_pop(L, 1);
    return fallback;
}

bool field_boolean(lua_State *L, int table, const char *name, bool fallback) {
    if (lua_getfield(L, table, name) != LUA_TNIL) {
        if (!lua_isboolean(L, -1)) fail_argument(L, -1, name, "true or false");
        fallback = lua_toboolean(L, -1);
    }
    lua_pop(L, 1);
    return fallback;
}

Vec3 field_vec3(lua_State *L, int table, const char *name, Vec3 fallback) {
    if (lua_getfield(L, table, name) != LUA_TNIL) fallback = check_vec3(L, -1, name);
    lua_pop(L, 1);
    return fallback;
}

Color field_color(lua_State *L, int table, const char *name, Color fallback) {
    if (lua_getfield(L, table, name) != LUA_TNIL) fallback = check_color(L, -1, name);
    lua_pop(L, 1);
    return fallback;
}

int field_choice(lua_State *L, int table, const char *name, int fallback,
                 const char *const *choices) {
    if (lua_getfield(L, table, name) != LUA_TNIL)
        fallback = find_choice(L, name, check_string(L, -1, name), choices);
    lua_pop(L, 1);
    return fallback;
}
