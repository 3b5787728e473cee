// What the kernel and `aggro.world` need of the world as a whole.
#include "sim/world.h"
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "sim/actor_lifecycle.h"
#include "sim/noise/noise.h"
#include "sim/query/query.h"

#include <string.h>

enum { MOST_QUEUED = 500000, ROOM_KEPT = 4096 };

static int world_player(lua_State *L) {
    check_playing(L);
    push_actor(L, world_of(L)->player);
    return 1;
}

static int world_ticks(lua_State *L) {
    check_playing(L);
    lua_pushinteger(L, world_of(L)->tick);
    return 1;
}

static int world_time(lua_State *L) {
    check_playing(L);
    lua_pushnumber(L, (double)world_of(L)->tick / TICK_RATE);
    return 1;
}

// From a team or nil at `index`, and then alive or nil. The kernel has checked their kinds.
static ActorFilter read_actor_filter(lua_State *L, int index, TeamSet *teams) {
    const World *world = world_of(L);
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    *teams = (TeamSet){0};
    for (uint32_t team = 0; name && team < world->team_count; team++) {
        if (strcmp(world->teams[team], name) == 0 && strlen(name) == length) team_add(teams, team);
    }
    bool given = lua_isboolean(L, index + 1), alive = lua_toboolean(L, index + 1);
    return (ActorFilter){name ? teams : NULL, alive, given && !alive};
}

// actors(team, alive)
static int world_actors(lua_State *L) {
    push_actors(L, query_all(world_of(L), read_actor_filter(L, 1, &(TeamSet){0})));
    return 1;
}

// near(place, radius, in spawn order?, team, alive)
static int world_near(lua_State *L) {
    Vec3 center = check_place(L, 1, "place").point;
    float radius = check_float(L, 2, "radius", 0, INFINITY);
    push_actors(L, query_near(world_of(L), center, radius, read_actor_filter(L, 4, &(TeamSet){0}),
                              !lua_toboolean(L, 3)));
    return 1;
}

static void read_noise_kind(lua_State *L, int index, Noise *noise) {
    if (!check_options(L, index, (const char *[]){"kind", NULL})) return;
    if (lua_getfield(L, index, "kind") == LUA_TNIL) return;
    const char *kind = check_string(L, -1, "kind");
    if (!kind[0] || strlen(kind) >= LABEL_SIZE)
        fail_argument(L, -1, "kind", "a name of 1 to 31 bytes");
    memcpy(noise->kind, kind, strlen(kind) + 1);
}

static int world_noise(lua_State *L) {
    check_playing(L);
    Noise noise = {.position = check_place(L, 1, "position").point};
    noise.radius = check_float(L, 2, "radius", 0, INFINITY);
    if (!lua_isnoneornil(L, 3)) noise.source = check_handle(L, 3, "source")->ref;
    read_noise_kind(L, 4, &noise);
    if (world_of(L)->events.count > MOST_QUEUED)
        watchdog_halt(L, "stopped: noises were heard 500000 times in one tick; is it a storm?");
    noise_make(world_of(L), noise);
    return 0;
}

// take_events(f) calls f(name, target, other, label, position, normal, projectile or loudness) for
// each event that C has queued.
static int world_take_events(lua_State *L) {
    static const char *const names[] = {
        [EVENT_SPAWNED] = "spawned",   [EVENT_SEEN] = "seen",
        [EVENT_LOST] = "lost",         [EVENT_HEARD] = "heard",
        [EVENT_TOUCHED] = "touched",   [EVENT_UNTOUCHED] = "untouched",
        [EVENT_HIT] = "hit",           [EVENT_ARRIVED] = "arrived",
        [EVENT_STUCK] = "stuck",       [EVENT_MARKER] = "marker",
        [EVENT_LINK] = "link",         [EVENT_LANDED] = "landed",
        [EVENT_FELL_OUT] = "fell_out", [EVENT_APPROACHED] = "approached",
        [EVENT_BLOCKED] = "blocked",
    };
    World *world = world_of(L);
    uint32_t count = world->events.count;
    world->events.count = 0; // `f` queues none
    for (uint32_t i = 0; i < count; i++) {
        const Event *event = &world->events.items[i];
        bool placed = event->kind == EVENT_HEARD || event->kind == EVENT_HIT ||
                      event->kind == EVENT_LINK || event->kind == EVENT_FELL_OUT ||
                      event->kind == EVENT_APPROACHED || event->kind == EVENT_LANDED;
        lua_pushvalue(L, 1);
        lua_pushstring(L, names[event->kind]);
        push_actor(L, event->target);
        push_actor(L, event->other);
        lua_pushstring(L, event->label[0] ? event->label : NULL);
        if (placed) push_vec3(L, event->position);
        if (placed) push_vec3(L, event->normal);
        if (event->kind == EVENT_HEARD) {
            lua_pushnumber(L, event->loudness);
        } else if (placed) {
            lua_pushinteger(L, event->projectile);
        }
        lua_call(L, placed ? 7 : 4, 0);
    }
    if (world->events.capacity > ROOM_KEPT) array_free(world->arena, &world->events);
    return 0;
}

static int world_damage(lua_State *L) {
    uint32_t slot = check_actor(L, 1, "actor");
    push_amount(L, actor_damage(world_of(L), slot, check_number(L, 2, "amount", 0, INFINITY)));
    return 1;
}

static int world_set_home(lua_State *L) {
    Actor *actor = actor_at(world_of(L), check_actor(L, 1, "actor"));
    actor->home = actor->pose.position;
    return 0;
}

static int world_remove(lua_State *L) {
    actor_remove(world_of(L), check_actor(L, 1, "actor"));
    Handle *handle = lua_touserdata(L, 1);
    handle->removed = true;
    handle->removed_tick = world_of(L)->tick;
    return 0;
}

// Makes ids start again, and lets go of all input. There must be no actors.
static int world_start_over(lua_State *L) {
    world_of(L)->last_id = 0;
    world_of(L)->last_projectile = 0;
    input_release_all(&world_of(L)->input);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->handles);
    for (lua_pushnil(L); lua_next(L, -2);) {
        ((Handle *)lua_touserdata(L, -1))->removed = true;
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    return 0;
}

static int world_hash_of(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)world_hash(world_of(L)));
    return 1;
}

void open_world(lua_State *L) {
    lua_pushinteger(L, TICK_RATE);
    lua_setfield(L, -2, "tick_rate");
    script_module(L, "world", "world.",
                  (luaL_Reg[]){{"player", world_player},
                               {"tick", world_ticks},
                               {"time", world_time},
                               {"actors", world_actors},
                               {"near", world_near},
                               {"noise", world_noise},
                               {"take_events", world_take_events},
                               {"damage", world_damage},
                               {"remove", world_remove},
                               {"set_home", world_set_home},
                               {"start_over", world_start_over},
                               {"hash", world_hash_of},
                               {NULL, NULL}});
}
