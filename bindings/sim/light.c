#include "bindings/sim/light.h"

#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "sim/actor/actor.h"
#include "sim/light/carried.h"
#include "sim/light/meter.h"

#define USUAL_HEIGHT 0.75f // as a share of the carrier's

// (table, light) fills the light, whose position is the default offset so far.
static int read_light(lua_State *L) {
    Light *light = lua_touserdata(L, 2);
    check_options(L, 1, (const char *const[]){"range", "strength", "color", "offset", NULL});
    light->position = field_vec3(L, 1, "offset", light->position);
    light->color = vec3_scale(color_to_linear(field_color(L, 1, "color", (Color){1, 1, 1, 1})),
                              field_float(L, 1, "strength", 1, 0, 100));
    light->range = field_float(L, 1, "range", 8, 0.01, 1000);
    return 0;
}

// Replaces the table on top of the stack with what is wrong with it, or with nil.
static bool try_light(lua_State *L, Light *light) {
    lua_pushcfunction(L, read_light);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, light);
    int status = lua_pcall(L, 2, 1, 0);
    if (status != LUA_OK && status != LUA_ERRRUN) lua_error(L);
    return status == LUA_OK;
}

void apply_light(lua_State *L, int index, uint32_t slot) {
    const Actor *actor = actor_at(world_of(L), slot);
    Light light = {.position = {0, USUAL_HEIGHT * actor->traits.height, 0}};
    bool shines = lua_getfield(L, index, "light") == LUA_TTABLE && try_light(L, &light) &&
                  !vec3_is_zero(light.color);
    lua_pop(L, 1);
    carried_set(world_of(L), slot, shines ? &light : NULL);
}

float read_night_blindness(lua_State *L, int index) {
    double share = lua_getfield(L, index, "sight_in_dark") == LUA_TNUMBER ? lua_tonumber(L, -1) : 1;
    lua_pop(L, 1);
    return share >= 0 && share < 1 ? (float)(1 - share) : 0;
}

static int world_light_at(lua_State *L) {
    check_playing(L);
    Place place = check_place(L, 1, "place");
    if (light_meter_prepare(world_of(L))) watchdog_restart();
    lua_pushnumber(L, light_at(world_of(L), place));
    return 1;
}

// light_fault(table) gives why it is not a light, or nil.
static int world_light_fault(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    try_light(L, &(Light){0});
    return 1;
}

void open_light(lua_State *L) {
    script_register(L, "world.",
                    (luaL_Reg[]){{"light_at", world_light_at},
                                 {"light_fault", world_light_fault},
                                 {NULL, NULL}});
}
