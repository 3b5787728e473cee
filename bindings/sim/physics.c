// aggro.physics
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "sim/projectiles.h"
#include "sim/query/query.h"

#define USUAL_TURN_SPEED 360

// `ignore` is an actor or a list of them. What it gives lives on the stack.
static void read_ignored(lua_State *L, int options, RayOptions *ray) {
    int kind = lua_getfield(L, options, "ignore");
    if (kind == LUA_TNIL) return;
    read_only_unwrap(L, -1);
    ray->ignored_count = kind == LUA_TTABLE ? (uint32_t)lua_rawlen(L, -1) : 1;
    if (kind != LUA_TTABLE) {
        ray->ignored = &check_handle(L, -1, "ignore")->ref;
        return;
    }
    ActorRef *ignored = lua_newuserdatauv(L, ray->ignored_count * sizeof *ignored, 0);
    for (uint32_t i = 0; i < ray->ignored_count; i++) {
        lua_rawgeti(L, -2, i + 1);
        ignored[i] = check_handle(L, -1, "ignore")->ref;
        lua_pop(L, 1);
    }
    ray->ignored = ignored;
}

static RayTargets read_targets(lua_State *L, int options) {
    if (lua_getfield(L, options, "actors") != LUA_TSTRING)
        return field_boolean(L, options, "actors", true) ? RAY_ACTORS : RAY_LEVEL;
    field_choice(L, options, "actors", 0, (const char *const[]){"obstacles", NULL});
    return RAY_OBSTACLES;
}

static int physics_raycast(lua_State *L) {
    check_playing(L);
    Ray ray = {.from = check_place(L, 1, "from").point};
    ray.to = check_place(L, 2, "to").point;
    RayOptions options = {0};
    if (check_options(L, 3, (const char *const[]){"ignore", "actors", "radius", NULL})) {
        ray.radius = field_float(L, 3, "radius", 0, 0, 200);
        options.targets = read_targets(L, 3);
        read_ignored(L, 3, &options);
    }
    RayHit hit;
    ActorRef actor;
    if (query_ray(world_of(L), ray, options, &hit, &actor)) {
        push_hit(L, &hit, actor);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static float read_gravity(lua_State *L) {
    if (lua_getfield(L, 1, "gravity") == LUA_TBOOLEAN) return lua_toboolean(L, -1) ? GRAVITY : 0;
    return field_float(L, 1, "gravity", 0, -1000, 1000);
}

// The place at `index`, or nil for none. An actor is followed wherever it goes.
static void read_homing(lua_State *L, int index, Projectile *shot, float turn_speed) {
    Place target = lua_isnoneornil(L, index) ? (Place){0} : check_place(L, index, "homing");
    shot->target = target.actor.id ? (Place){.actor = target.actor} : target;
    shot->turn_speed = lua_isnoneornil(L, index) ? 0 : turn_speed;
}

// fire(shot, the model's path or nil) gives its id. The kernel keeps its `kind` and `data`.
static int physics_fire(lua_State *L) {
    World *world = world_of(L);
    check_options(L, 1,
                  (const char *const[]){"from", "direction", "speed", "damage", "source", "gravity",
                                        "lifetime", "model", "impulse", "spares_allies", "kind",
                                        "data", "scale", "radius", "homing", "turn_speed", NULL});
    Projectile shot = {0};
    lua_settop(L, 2);
    lua_getfield(L, 1, "from");
    shot.position = check_vec3(L, -1, "from");
    lua_getfield(L, 1, "direction");
    Vec3 direction = vec3_normalized(check_vec3(L, -1, "direction"));
    if (vec3_is_zero(direction)) fail_argument(L, -1, "direction", "a vec3 of some length");
    shot.velocity = vec3_scale(direction, field_float(L, 1, "speed", 30, 0, WORLD_REACH));
    shot.damage = field_number(L, 1, "damage", 0, 0, INFINITY);
    shot.impulse = field_float(L, 1, "impulse", 10, 0, 1e6);
    shot.spares_allies = field_boolean(L, 1, "spares_allies", false);
    shot.radius = field_float(L, 1, "radius", 0, 0, 200);
    shot.scale = field_float(L, 1, "scale", 1, 0.001, 1000);
    if (lua_getfield(L, 1, "homing") != LUA_TNIL) {
        float turn_speed = field_float(L, 1, "turn_speed", USUAL_TURN_SPEED, 0, 1e6);
        read_homing(L, -1, &shot, turn_speed);
    }
    shot.gravity = read_gravity(L);
    if (lua_getfield(L, 1, "source") != LUA_TNIL) shot.source = check_handle(L, -1, "source")->ref;
    double lifetime = field_number(L, 1, "lifetime", 5, 0, INFINITY);
    Error error;
    if (lua_isstring(L, 2)) shot.model = host_model(L, lua_tostring(L, 2), &error);
    if (world->projectiles.count >= MOST_PROJECTILES) projectiles_sweep(world);
    if (world->projectiles.count >= MOST_PROJECTILES)
        script_fail(L, "there are already %d projectiles, which is the most", MOST_PROJECTILES);
    projectiles_fire(world, shot, lifetime);
    lua_pushinteger(L, world->last_projectile);
    return 1;
}

// projectiles(filter) gives the ids of those that fit, oldest first.
static int physics_projectiles(lua_State *L) {
    const World *world = world_of(L);
    uint32_t source = 0;
    Vec3 center = {0};
    float radius = INFINITY;
    if (check_options(L, 1, (const char *const[]){"source", "near", "radius", NULL})) {
        if (lua_getfield(L, 1, "source") != LUA_TNIL)
            source = check_handle(L, -1, "source")->ref.id;
        bool has_radius = lua_getfield(L, 1, "radius") != LUA_TNIL;
        if ((lua_getfield(L, 1, "near") != LUA_TNIL) != has_radius)
            script_fail(L, "physics.projectiles: give both \"near\" and \"radius\", or neither");
        if (has_radius) center = check_place(L, -1, "near").point;
        radius = field_float(L, 1, "radius", INFINITY, 0, INFINITY);
    }
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; i < world->projectiles.count; i++) {
        const Projectile *shot = &world->projectiles.items[i];
        if (shot->removed || (source && shot->source.id != source) ||
            vec3_distance(shot->position, center) > radius)
            continue;
        lua_pushinteger(L, shot->id);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

// Each method of a projectile takes its id in place of the handle. This is NULL once it has gone.
static Projectile *find_projectile(lua_State *L) {
    return projectiles_find(world_of(L), lua_tointeger(L, 1));
}

static int give_found(lua_State *L, const Projectile *shot) {
    lua_pushboolean(L, shot != NULL);
    return 1;
}

static int give_gone(lua_State *L) {
    lua_pushnil(L);
    lua_pushliteral(L, "it is no longer in flight");
    return 2;
}

static int shot_exists(lua_State *L) {
    return give_found(L, find_projectile(L));
}

static int shot_position(lua_State *L) {
    const Projectile *shot = find_projectile(L);
    if (!shot) return give_gone(L);
    push_vec3(L, shot->position);
    return 1;
}

static int shot_velocity(lua_State *L) {
    const Projectile *shot = find_projectile(L);
    if (!shot) return give_gone(L);
    push_vec3(L, shot->velocity);
    return 1;
}

static int shot_source(lua_State *L) {
    const Projectile *shot = find_projectile(L);
    if (!shot) return give_gone(L);
    push_actor(L, shot->source);
    return 1;
}

static int shot_set_velocity(lua_State *L) {
    Vec3 velocity = check_vec3(L, 2, "velocity");
    Projectile *shot = find_projectile(L);
    if (shot) projectile_set_velocity(world_of(L), shot, velocity);
    return give_found(L, shot);
}

static int shot_set_source(lua_State *L) {
    ActorRef source = lua_isnoneornil(L, 2) ? (ActorRef){0} : check_handle(L, 2, "source")->ref;
    Projectile *shot = find_projectile(L);
    if (shot) projectile_set_source(shot, source);
    return give_found(L, shot);
}

static int shot_set_homing(lua_State *L) {
    float turn_speed =
        lua_isnoneornil(L, 3) ? USUAL_TURN_SPEED : check_float(L, 3, "turn_speed", 0, 1e6);
    Projectile *shot = find_projectile(L);
    read_homing(L, 2, shot ? shot : &(Projectile){0}, turn_speed);
    return give_found(L, shot);
}

static int shot_remove(lua_State *L) {
    Projectile *shot = find_projectile(L);
    if (shot) shot->removed = true;
    return give_found(L, shot);
}

void open_physics(lua_State *L) {
    script_module(L, "physics", "physics.",
                  (luaL_Reg[]){{"raycast", physics_raycast},
                               {"fire", physics_fire},
                               {"projectiles", physics_projectiles},
                               {NULL, NULL}});
    script_module(L, "projectile", "projectile:",
                  (luaL_Reg[]){{"exists", shot_exists},
                               {"position", shot_position},
                               {"velocity", shot_velocity},
                               {"source", shot_source},
                               {"set_velocity", shot_set_velocity},
                               {"set_source", shot_set_source},
                               {"set_homing", shot_set_homing},
                               {"remove", shot_remove},
                               {NULL, NULL}});
}
