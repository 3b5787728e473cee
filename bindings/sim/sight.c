// The methods of an actor that are about what it has seen. In the view they change nothing.
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "sim/actor/actor.h"
#include "sim/light/meter.h"
#include "sim/senses/senses.h"
#include "sim/senses/sightings.h"

// The first measure of light in a level takes a while.
static uint32_t check_looker(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "self");
    if (actor_at(world_of(L), slot)->traits.night_blindness > 0 && light_meter_prepare(world_of(L)))
        watchdog_restart();
    return slot;
}

static uint32_t check_keeper(lua_State *L) {
    uint32_t slot = check_looker(L);
    if (!script_of(L)->is_view) sightings_keep_all(world_of(L), slot);
    return slot;
}

static int method_can_see(lua_State *L) {
    static const char *const reasons[] = {[SIGHT_TOO_FAR] = "out of range",
                                          [SIGHT_OUTSIDE_VIEW] = "outside the field of view",
                                          [SIGHT_BLOCKED] = "blocked",
                                          [SIGHT_TOO_DARK] = "too dark"};
    uint32_t self = check_looker(L);
    Sight sight = senses_can_see(world_of(L), self, check_place(L, 2, "place"));
    lua_pushboolean(L, sight == SIGHT_CLEAR);
    if (sight == SIGHT_CLEAR) return 1;
    lua_pushstring(L, reasons[sight]);
    return 2;
}

static int method_visible(lua_State *L) {
    IndexArray *slots = &world_of(L)->resources->sight.visible;
    sightings_visible(world_of(L), check_keeper(L), slots);
    lua_createtable(L, (int)slots->count, 0);
    for (uint32_t i = 0; i < slots->count; i++) {
        push_actor(L, actor_ref(world_of(L), slots->items[i]));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int method_nearest_visible(lua_State *L) {
    ActorRef nearest = sightings_nearest(world_of(L), check_looker(L));
    if (nearest.id) {
        push_actor(L, nearest);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static void push_age(lua_State *L, const Sighting *sighting) {
    lua_pushnumber(L, (double)(world_of(L)->tick - sighting->tick) / TICK_RATE);
}

static int method_last_seen(lua_State *L) {
    check_actor(L, 1, "self");
    ActorRef other = check_handle(L, 2, "actor")->ref;
    const Sighting *sighting = sightings_find(world_of(L), check_keeper(L), other);
    if (!sighting) {
        lua_pushnil(L);
        return 1;
    }
    push_vec3(L, sighting->position);
    push_age(L, sighting);
    return 2;
}

static int method_watch(lua_State *L) {
    World *world = world_of(L);
    uint32_t self = check_looker(L);
    ActorRef other = check_handle(L, 2, "actor")->ref;
    const Sighting *sighting = sightings_watch(world, self, other);
    if (!sighting) {
        lua_pushnil(L);
        return 1;
    }
    push_age(L, sighting);
    const Actor *seen = actor_find(world, other);
    if (sighting->tick == world->tick && seen && seen->alive) return 1;
    push_vec3(L, sighting->position);
    return 2;
}

// keep_sightings(actor) is for one that handles `seen` or `lost`, or waits for them.
static int native_keep_sightings(lua_State *L) {
    check_keeper(L);
    return 0;
}

void open_sight(lua_State *L) {
    script_register(L, "", (luaL_Reg[]){{"keep_sightings", native_keep_sightings}, {NULL, NULL}});
    lua_getfield(L, -1, "actor_methods");
    script_register(L, "actor:",
                    (luaL_Reg[]){{"can_see", method_can_see},
                                 {"visible", method_visible},
                                 {"nearest_visible", method_nearest_visible},
                                 {"last_seen", method_last_seen},
                                 {NULL, NULL}});
    if (!script_of(L)->is_view)
        script_register(L, "actor:", (luaL_Reg[]){{"watch", method_watch}, {NULL, NULL}});
    lua_pop(L, 1);
}
