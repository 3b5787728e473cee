// The methods of an actor that C answers. The kernel adds those about states and events.
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "sim/actor/riding.h"
#include "sim/actor_lifecycle.h"
#include "sim/movement/avoidance.h"
#include "sim/movement/movement.h"
#include "sim/query/query.h"
#include "sim/senses/doze.h"
#include "sim/world.h"

static uint32_t check_self(lua_State *L) {
    return check_actor(L, 1, "self");
}

static const Actor *self_of(lua_State *L) {
    return actor_at(world_of(L), check_self(L));
}

static int give_vec3(lua_State *L, Vec3 v) {
    push_vec3(L, v);
    return 1;
}

static int give_boolean(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

static int give_refusal(lua_State *L, const char *reason) {
    lua_pushboolean(L, false);
    lua_pushstring(L, reason);
    return 2;
}

static int method_id(lua_State *L) {
    lua_pushinteger(L, self_of(L)->id);
    return 1;
}

static int method_team(lua_State *L) {
    lua_pushstring(L, world_of(L)->teams[self_of(L)->traits.team]);
    return 1;
}

static int method_exists(lua_State *L) {
    return give_boolean(L, handle_exists(L, check_handle(L, 1, "self")));
}

static int method_alive(lua_State *L) {
    const Handle *handle = check_handle(L, 1, "self");
    return give_boolean(L,
                        handle_exists(L, handle) && actor_at(world_of(L), handle->ref.slot)->alive);
}

static int method_position(lua_State *L) {
    return give_vec3(L, self_of(L)->pose.position);
}

static int method_eye(lua_State *L) {
    return give_vec3(L, actor_eye(self_of(L)));
}

static int method_forward(lua_State *L) {
    return give_vec3(L, self_of(L)->forward);
}

static int method_velocity(lua_State *L) {
    uint32_t self = check_self(L);
    const World *world = world_of(L);
    Vec3 own = actor_at(world, self)->velocity;
    bool rides = motion_at(world, self)->riding != NULL;
    return give_vec3(L, rides ? vec3_add(own, riding_velocity(world, self)) : own);
}

static int method_own_velocity(lua_State *L) {
    return give_vec3(L, self_of(L)->velocity);
}

static int method_heading(lua_State *L) {
    Vec3 velocity = own_velocity(self_of(L));
    if (vec3_length(velocity) > STANDING_SPEED) {
        lua_pushnumber(L, vec3_yaw(velocity));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int method_home(lua_State *L) {
    return give_vec3(L, self_of(L)->home);
}

static int method_grounded(lua_State *L) {
    return give_boolean(L, self_of(L)->grounded);
}

static int method_up(lua_State *L) {
    return give_vec3(L, quat_rotate(self_of(L)->pose.rotation, (Vec3){0, 1, 0}));
}

static int method_health(lua_State *L) {
    const Actor *self = self_of(L);
    if (self->traits.health == 0) {
        lua_pushnil(L);
    } else {
        push_amount(L, self->health);
    }
    return 1;
}

static int method_distance_to(lua_State *L) {
    const Actor *self = self_of(L);
    lua_pushnumber(L, vec3_distance(self->pose.position, check_place(L, 2, "place").point));
    return 1;
}

static int method_angle_to(lua_State *L) {
    const Actor *self = self_of(L);
    Vec3 offset = vec3_flat(vec3_sub(check_place(L, 2, "place").point, self->pose.position));
    lua_pushnumber(L, vec3_is_zero(offset) ? 0 : fabsf(angle_wrap(vec3_yaw(offset) - self->yaw)));
    return 1;
}

static int method_can_strike(lua_State *L) {
    const World *world = world_of(L);
    uint32_t self = check_self(L);
    Place place = check_place(L, 2, "place");
    double reach = lua_isnoneornil(L, 3) ? INFINITY : check_number(L, 3, "reach", 0, INFINITY);
    if (vec3_distance(actor_at(world, self)->pose.position, place.point) > reach)
        return give_refusal(L, "out of range");
    return query_blow_lands(world, self, place) ? give_boolean(L, true)
                                                : give_refusal(L, "blocked");
}

static int method_move_status(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(2 + (int)motion_at(world_of(L), check_self(L))->status));
    return 1;
}

// It is asked on every tick, so it keeps its answers ready, after its name.
static void push_move_status(lua_State *L) {
    static const char *const words[] = {
        [MOVE_IDLE] = "idle",       [MOVE_MOVING] = "moving",
        [MOVE_ARRIVED] = "arrived", [MOVE_UNREACHABLE] = "unreachable",
        [MOVE_STUCK] = "stuck",
    };
    lua_pushliteral(L, "actor:move_status");
    for (size_t i = 0; i < COUNT_OF(words); i++) lua_pushstring(L, words[i]);
    lua_pushcclosure(L, method_move_status, 1 + COUNT_OF(words));
}

static int method_route(lua_State *L) {
    PointArray *points = &world_of(L)->resources->points;
    avoidance_route(world_of(L), check_self(L), points);
    push_points(L, points);
    return 1;
}

static float optional_speed(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? -1 : check_float(L, index, "speed", 0, FASTEST_ACTOR);
}

static uint32_t check_ordered(lua_State *L) {
    uint32_t slot = check_self(L);
    motion_at(world_of(L), slot)->dozing = false;
    return slot;
}

static int method_wake(lua_State *L) {
    if (handle_exists(L, check_handle(L, 1, "self"))) check_ordered(L);
    return 0;
}

static int method_move_to(lua_State *L) {
    uint32_t self = check_ordered(L);
    Place goal = check_place(L, 2, "place");
    float speed, within = -1;
    if (lua_istable(L, 3)) {
        check_options(L, 3, (const char *const[]){"speed", "within", NULL});
        speed = field_float(L, 3, "speed", -1, 0, FASTEST_ACTOR);
        within = field_float(L, 3, "within", -1, 0, WORLD_REACH);
    } else {
        speed = optional_speed(L, 3);
    }
    movement_go_to(world_of(L), self, &goal, speed, within);
    return 0;
}

static int method_move(lua_State *L) {
    uint32_t self = check_ordered(L);
    Vec3 direction = check_vec3(L, 2, "direction");
    movement_go(world_of(L), self, direction, optional_speed(L, 3));
    return 0;
}

static int method_stop(lua_State *L) {
    movement_stop(world_of(L), check_ordered(L));
    return 0;
}

static int method_face(lua_State *L) {
    uint32_t self = check_ordered(L);
    bool given = !lua_isnoneornil(L, 2);
    Place place = given ? check_place(L, 2, "place") : (Place){0};
    movement_face(world_of(L), self, given ? &place : NULL);
    return 0;
}

static int method_teleport(lua_State *L) {
    uint32_t self = check_ordered(L);
    actor_teleport(world_of(L), self, check_place(L, 2, "position").point);
    return 0;
}

static int method_push(lua_State *L) {
    uint32_t self = check_ordered(L);
    movement_push(world_of(L), self, check_vec3(L, 2, "velocity"));
    return 0;
}

static int method_heal(lua_State *L) {
    uint32_t self = check_ordered(L);
    push_amount(L, actor_heal(world_of(L), self, check_number(L, 2, "amount", 0, INFINITY)));
    return 1;
}

static const luaL_Reg READING[] = {
    {"id", method_id},
    {"team", method_team},
    {"exists", method_exists},
    {"alive", method_alive},
    {"position", method_position},
    {"eye", method_eye},
    {"forward", method_forward},
    {"up", method_up},
    {"velocity", method_velocity},
    {"own_velocity", method_own_velocity},
    {"heading", method_heading},
    {"grounded", method_grounded},
    {"home", method_home},
    {"health", method_health},
    {"distance_to", method_distance_to},
    {"angle_to", method_angle_to},
    {"can_strike", method_can_strike},
    {"route", method_route},
    {NULL, NULL},
};

static const luaL_Reg ACTING[] = {
    {"move_to", method_move_to}, {"move", method_move},         {"stop", method_stop},
    {"face", method_face},       {"teleport", method_teleport}, {"push", method_push},
    {"heal", method_heal},       {"wake", method_wake},         {NULL, NULL},
};

// check_self(name, actor) fails as the method of that name would, for the kernel's own methods.
static int native_check_self(lua_State *L) {
    lua_copy(L, 1, lua_upvalueindex(1));
    lua_remove(L, 1);
    check_self(L);
    return 0;
}

void open_actor(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"check_self", native_check_self}, {NULL, NULL}});
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:", READING);
    push_move_status(L);
    lua_setfield(L, -2, "move_status");
    if (!script_of(L)->is_view) script_register(L, "actor:", ACTING);
    lua_pop(L, 1);
}
