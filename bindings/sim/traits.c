// Reads the props that the runtime gives a meaning, and makes and changes actors with them. The
// kernel calls each function as (label, props, model path or nil, feels touch, ...). The props come
// with their defaults, from kernel/base/defaults.lua.
#include "bindings/host/host.h"
#include "bindings/sim/light.h"
#include "bindings/sim/openers.h"
#include "bindings/sim/passages.h"
#include "bindings/sim/zones.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "sim/actor_lifecycle.h"
#include "sim/movement/passages.h"
#include "sim/query/zones.h"
#include "sim/refit.h"
#include "sim/senses/senses.h"
#include "sim/world.h"

#include <float.h>
#include <string.h>

enum { LABEL = 1, PROPS, MODEL, FEELS_TOUCH, FIRST_EXTRA };
#define LARGEST 200
#define SMALLEST 0.01

static float read_float(lua_State *L, const char *name, double low, double high) {
    lua_getfield(L, PROPS, name);
    float value = check_float(L, -1, name, low, high);
    lua_pop(L, 1);
    return value;
}

static bool read_flag(lua_State *L, const char *name) {
    return field_boolean(L, PROPS, name, false);
}

static uint32_t check_team(lua_State *L, const char *name) {
    uint32_t team;
    if (!world_team(world_of(L), check_string(L, -1, name), &team)) {
        script_fail(L, "there can be %d teams, with names of up to %d bytes", MOST_TEAMS,
                    TEAM_NAME_SIZE - 1);
    }
    return team;
}

static void read_shape(lua_State *L, Traits *traits) {
    traits->box = field_vec3(L, PROPS, "box", (Vec3){0});
    Vec3 box = traits->box;
    if (lua_getfield(L, PROPS, "box") != LUA_TNIL &&
        (minf(box.x, minf(box.y, box.z)) < SMALLEST || !vec3_within(box, LARGEST))) {
        fail_argument(L, -1, "box", "a size, with each part from 0.01 to 200");
    }
    lua_pop(L, 1);
    traits->radius = read_float(L, "radius", SMALLEST, LARGEST);
    traits->height = read_float(L, "height", SMALLEST, LARGEST);
    traits->scale = read_float(L, "scale", 1e-6, 1e4);
    traits->tint = field_color(L, PROPS, "tint", (Color){1, 1, 1, 1});
    // Any other value is a mod's own data.
    traits->plants_feet =
        lua_getfield(L, PROPS, "plant_feet") == LUA_TBOOLEAN && lua_toboolean(L, -1);
    lua_pop(L, 1);
}

static void read_movement(lua_State *L, Traits *traits) {
    static const char *const MOVEMENTS[] = {[MOVEMENT_WALK] = "walk",
                                            [MOVEMENT_FLY] = "fly",
                                            [MOVEMENT_CHARACTER] = "character",
                                            [MOVEMENT_BODY] = "body",
                                            [MOVEMENT_NONE] = "none",
                                            "platform",
                                            NULL};
    int choice = field_choice(L, PROPS, "movement", MOVEMENT_WALK, MOVEMENTS);
    traits->platform = choice > MOVEMENT_NONE;
    traits->movement = traits->platform ? MOVEMENT_NONE : (Movement)choice;
    // Any other value is a mod's own data.
    traits->can_fall = lua_getfield(L, PROPS, "can_fall") == LUA_TBOOLEAN && lua_toboolean(L, -1) &&
                       traits->movement == MOVEMENT_WALK;
    lua_pop(L, 1);
    traits->mass = read_float(L, "mass", 0.001, 1e6);
    traits->speed = read_float(L, "speed", 0, FASTEST_ACTOR);
    traits->acceleration = minf(read_float(L, "acceleration", 0.001, INFINITY), 1e6f);
    traits->turn_speed = read_float(L, "turn_speed", 0, INFINITY);
    traits->solid = read_flag(L, "solid");
    traits->abilities = read_abilities(L, PROPS);
    traits->blocks_nav = read_flag(L, "blocks_nav");
    traits->blocks_sight = read_flag(L, "blocks_sight");
}

// A variant's name has more after its file's.
static const char *model_file(lua_State *L) {
    const char *name = lua_tostring(L, MODEL);
    return lua_pushlstring(L, name, strcspn(name, "#"));
}

static Vec3 read_eye(lua_State *L, const Traits *traits) {
    Vec3 eye = {0, 0.9f * traits->height, 0};
    int kind = lua_getfield(L, PROPS, "eye");
    if (kind == LUA_TSTRING && traits->model) {
        Suggestion suggestion = {.wanted = lua_tostring(L, -1)};
        const ModelNode *node = model_find_node(traits->model, suggestion.wanted);
        for (uint32_t i = 0; !node && i < traits->model->nodes.count; i++)
            suggest_offer(&suggestion, traits->model->nodes.items[i].name);
        if (!node)
            fail_unknown(L,
                         lua_pushfstring(L, "%s: for \"eye\", %s has no socket",
                                         lua_tostring(L, LABEL), model_file(L)),
                         &suggestion);
        eye = vec3_scale(node->position, traits->scale);
    } else if (kind != LUA_TSTRING && kind != LUA_TNIL) {
        eye.y = check_float(L, -1, "eye", 0, LARGEST);
    }
    lua_pop(L, 1);
    return eye;
}

static void read_senses(lua_State *L, Traits *traits) {
    int kind = lua_getfield(L, PROPS, "senses");
    if (kind != LUA_TTABLE && kind != LUA_TNIL) fail_argument(L, -1, "senses", "a list of teams");
    read_only_unwrap(L, -1);
    lua_Integer count = kind == LUA_TTABLE ? (lua_Integer)lua_rawlen(L, -1) : 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        team_add(&traits->senses, check_team(L, "senses"));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    traits->eye = read_eye(L, traits);
    traits->sight_range = read_float(L, "sight_range", 0, INFINITY);
    traits->sight_fov = read_float(L, "sight_fov", 0, 360);
    traits->sight_fov_vertical = read_float(L, "sight_fov_vertical", 0, 360);
    traits->night_blindness = read_night_blindness(L, PROPS);
    traits->sight_through_walls = read_flag(L, "sight_through_walls");
    traits->hearing_range = read_float(L, "hearing_range", 0, INFINITY);
    // Any value but false is true, or a mod's own data.
    traits->hearing_stops_at_walls =
        lua_getfield(L, PROPS, "hearing_through_walls") == LUA_TBOOLEAN && !lua_toboolean(L, -1);
    lua_pop(L, 1);
}

static Traits check_traits(lua_State *L, ZoneList *zones) {
    lua_copy(L, LABEL, lua_upvalueindex(1)); // errors name the type, and not this function
    Traits traits = {.feels_touch = lua_toboolean(L, FEELS_TOUCH)};
    Error error;
    if (lua_isstring(L, MODEL)) traits.model = host_model(L, lua_tostring(L, MODEL), &error);
    traits.model_missing = lua_getfield(L, PROPS, "model") != LUA_TNIL && !traits.model;
    lua_pop(L, 1);
    lua_getfield(L, PROPS, "team");
    traits.team = check_team(L, "team");
    lua_pop(L, 1);
    traits.health = field_number(L, PROPS, "health", 0, 1e-6, INFINITY);
    read_float(L, "yaw", -FLT_MAX, FLT_MAX);
    read_shape(L, &traits);
    read_movement(L, &traits);
    read_senses(L, &traits);
    lua_getfield(L, PROPS, "zones");
    read_zones(L, traits.model, zones);
    lua_pop(L, 1);
    return traits;
}

static Vec3 check_position(lua_State *L) {
    lua_pushvalue(L, FIRST_EXTRA);
    return check_vec3(L, -1, "position");
}

// (..., position or nil) gives whether they ask for hit zones.
static int traits_check(lua_State *L) {
    ZoneList zones;
    Traits traits = check_traits(L, &zones);
    read_passage(L, PROPS, &(PassageProps){0});
    if (traits.movement == MOVEMENT_WALK)
        foresight_note(&host_of(L)->foresight, (NavSize){traits.radius, traits.height},
                       traits.abilities.leaps);
    if (!lua_isnoneornil(L, FIRST_EXTRA)) check_position(L);
    lua_pushboolean(L, zones.wanted);
    return 1;
}

// (..., position) gives the new actor's handle, with its props and empty data.
static int traits_spawn(lua_State *L) {
    World *world = world_of(L);
    ZoneList zones;
    Traits traits = check_traits(L, &zones);
    PassageProps passage;
    read_passage(L, PROPS, &passage);
    Vec3 position = check_position(L);
    float yaw = read_float(L, "yaw", -FLT_MAX, FLT_MAX);
    if (world->order.count - world->removed_count >= MOST_ACTORS)
        script_fail(L, "there are already %d actors, which is the most", MOST_ACTORS);
    push_actor(L, (ActorRef){0, world->last_id + 1}); // these can fail, so they come first
    lua_pushvalue(L, PROPS);
    handle_set_field(L, -2, "props");
    lua_pushvalue(L, LABEL);
    handle_set_type(L, -2);
    ActorRef actor = actor_spawn(world, &traits, position, yaw);
    ((Handle *)lua_touserdata(L, -1))->ref = actor;
    passages_set(world, actor.slot, &passage);
    if (zones.wanted) zones_set(world, actor.slot, zones.items, zones.count);
    apply_light(L, PROPS, actor.slot);
    return 1;
}

// (..., actor, turn)
static int traits_apply(lua_State *L) {
    ZoneList zones;
    Traits traits = check_traits(L, &zones);
    uint32_t slot = check_actor(L, FIRST_EXTRA, "actor");
    PassageProps passage;
    read_passage(L, PROPS, &passage);
    refit_variant(world_of(L), slot, traits.model);
    actor_set_traits(world_of(L), slot, &traits);
    passages_set(world_of(L), slot, &passage);
    zones_set(world_of(L), slot, zones.wanted ? zones.items : NULL, zones.count);
    apply_light(L, PROPS, slot);
    if (lua_toboolean(L, FIRST_EXTRA + 1))
        actor_turn(world_of(L), slot, read_float(L, "yaw", -FLT_MAX, FLT_MAX));
    return 0;
}

// turn(actor, yaw) is all that `apply` would do for a new yaw. It gives false for one that is
// wrong.
static int traits_turn(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "actor");
    bool fine = lua_type(L, 2) == LUA_TNUMBER && fabs(lua_tonumber(L, 2)) < 1e30;
    if (fine) actor_turn(world_of(L), slot, (float)lua_tonumber(L, 2));
    lua_pushboolean(L, fine);
    return 1;
}

// foresee(size) is for a driver's type, which is not checked until it has an actor.
static int traits_foresee(lua_State *L) {
    NavSize size = {field_float(L, 1, "radius", 0, SMALLEST, LARGEST),
                    field_float(L, 1, "height", 0, SMALLEST, LARGEST)};
    foresight_note(&host_of(L)->foresight, size, read_abilities(L, 1).leaps);
    return 0;
}

void open_traits(lua_State *L) {
    script_module(L, "traits", "",
                  (luaL_Reg[]){{"check", traits_check},
                               {"foresee", traits_foresee},
                               {"spawn", traits_spawn},
                               {"apply", traits_apply},
                               {"turn", traits_turn},
                               {NULL, NULL}});
}
