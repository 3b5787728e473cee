// aggro.physics
#include "bindings/host/host.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"
#include "sim/actor/query.h"
#include "sim/projectiles.h"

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

// fire(shot, the model's path or nil)
static int physics_fire(lua_State *L) {
    World *world = world_of(L);
    check_options(L, 1,
                  (const char *const[]){"from", "direction", "speed", "damage", "source", "gravity",
                                        "lifetime", "model", "impulse", "spares_allies", NULL});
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
    shot.gravity = read_gravity(L);
    if (lua_getfield(L, 1, "source") != LUA_TNIL) shot.source = check_handle(L, -1, "source")->ref;
    double lifetime = field_number(L, 1, "lifetime", 5, 0, INFINITY);
    Error error;
    if (lua_isstring(L, 2)) shot.model = host_model(L, lua_tostring(L, 2), &error);
    if (world->projectiles.count >= MOST_PROJECTILES)
        script_fail(L, "there are already %d projectiles, which is the most", MOST_PROJECTILES);
    projectiles_fire(world, shot, lifetime);
    return 0;
}

void open_physics(lua_State *L) {
    script_module(L, "physics", "physics.",
                  (luaL_Reg[]){{"raycast", physics_raycast}, {"fire", physics_fire}, {NULL, NULL}});
}
