// The methods for platforms, their riders, and parents.
#include "sim/actor/riding.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "sim/animation/sockets.h"
#include "sim/movement/boarding.h"
#include "sim/platforms/parents.h"
#include "sim/platforms/platforms.h"
#include "sim/query/query.h"

#include <float.h>

static int method_platform(lua_State *L) {
    push_actor(L, riding_platform(world_of(L), check_actor(L, 1, "self")));
    return 1;
}

static int method_parent(lua_State *L) {
    push_actor(L, riding_parent(world_of(L), check_actor(L, 1, "self")));
    return 1;
}

// Round the actor and all that rides on it as a child.
static Bounds bounds_of_family(const World *world, uint32_t slot) {
    const Shape *shape = grid_shape(world->grid, slot);
    Bounds bounds = bounds_around(shape->center, shape_extent(shape));
    const Riding *riding = motion_at(world, slot)->riding;
    for (uint32_t i = 0; riding && i < riding->children.count; i++)
        bounds = bounds_union(bounds, bounds_of_family(world, riding->children.items[i]));
    return bounds;
}

static int method_riders(lua_State *L) {
    const World *world = world_of(L);
    uint32_t slot = check_actor(L, 1, "self");
    Bounds bounds = bounds_grown(bounds_of_family(world, slot), world_level(world)->limits.climb);
    const IndexArray *near = query_overlap(world, bounds);
    IndexArray *riders = &world->resources->found;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        if (riding_platform(world, near->items[i]).id == actor_at(world, slot)->id)
            riders->items[kept++] = near->items[i];
    }
    riders->count = kept;
    push_actors(L, riders);
    return 1;
}

static int method_turn_to(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    const Actor *actor = actor_at(world_of(L), slot);
    float yaw = check_float(L, 2, "yaw", -FLT_MAX, FLT_MAX), speed = -1;
    Vec3 pivot = actor->pose.position;
    if (check_options(L, 3, (const char *const[]){"pivot", "speed", NULL})) {
        pivot = field_vec3(L, 3, "pivot", pivot);
        speed = field_float(L, 3, "speed", speed, 0, FASTEST_SWING);
    }
    if (!actor->traits.platform)
        script_fail(L, "%s is not a platform; use face to turn it", luaL_tolstring(L, 1, NULL));
    platforms_turn_to(world_of(L), slot, yaw, pivot, speed);
    return 0;
}

static int method_guide(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    bool given = !lua_isnoneornil(L, 2);
    Vec3 point = given ? check_vec3(L, 2, "point") : (Vec3){0};
    Movement movement = actor_at(world_of(L), slot)->traits.movement;
    if (given && movement != MOVEMENT_WALK && movement != MOVEMENT_CHARACTER)
        script_fail(L, "%s is not a walker or a character; use move to steer it",
                    luaL_tolstring(L, 1, NULL));
    boarding_guide(world_of(L), slot, given ? &point : NULL);
    return 0;
}

static void check_socket(lua_State *L, const Actor *parent, const char *name) {
    const Model *model = parent->traits.model;
    if (parent->traits.model_missing || socket_find(world_of(L), parent, name, 0, NULL)) return;
    const char *who = luaL_tolstring(L, 2, NULL);
    if (!model) script_fail(L, "%s has no model, and so no socket \"%s\"", who, name);
    Suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < model->nodes.count; i++)
        suggest_offer(&suggestion, model->nodes.items[i].name);
    fail_unknown(L, lua_pushfstring(L, "%s has no socket", who), &suggestion);
}

static int method_set_parent(lua_State *L) {
    World *world = world_of(L);
    uint32_t slot = check_actor(L, 1, "self");
    if (lua_isnoneornil(L, 2)) {
        parents_detach(world, slot);
        return 0;
    }
    uint32_t parent = check_actor(L, 2, "parent");
    const char *socket = lua_isnoneornil(L, 3) ? NULL : check_string(L, 3, "socket");
    if (socket) check_socket(L, actor_at(world, parent), socket);
    ParentCheck check = parents_check(world, slot, parent);
    if (parent == slot) script_fail(L, "an actor cannot be its own parent");
    if (check == PARENT_CYCLE) {
        const char *rider = luaL_tolstring(L, 2, NULL);
        script_fail(L, "%s already rides on %s, so that would make a cycle", rider,
                    luaL_tolstring(L, 1, NULL));
    }
    if (check == PARENT_TOO_DEEP)
        script_fail(L, "a chain can have at most %d parents", LONGEST_CHAIN);
    parents_attach(world, slot, parent, socket);
    return 0;
}

static const luaL_Reg READING[] = {
    {"platform", method_platform},
    {"riders", method_riders},
    {"parent", method_parent},
    {NULL, NULL},
};

static const luaL_Reg ACTING[] = {
    {"turn_to", method_turn_to},
    {"guide", method_guide},
    {"set_parent", method_set_parent},
    {NULL, NULL},
};

void open_riding(lua_State *L) {
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:", READING);
    if (!script_of(L)->is_view) script_register(L, "actor:", ACTING);
    lua_pop(L, 1);
}
