// The latest noises and the ways that they take, for the overlay. It only reads.
#include "bindings/debug/openers.h"
#include "bindings/vm/fields.h"
#include "sim/actor/actor.h"
#include "sim/noise/noise.h"

static void push_hearing(lua_State *L, const Hearing *hearing) {
    const World *world = world_of(L);
    lua_newtable(L);
    set_actor(L, "actor", actor_ref(world, hearing->slot));
    if (hearing->way == WAY_NONE) return;
    set_number(L, "loudness", hearing->loudness);
    set_vec3(L, "from", hearing->from);
    if (hearing->share < 1)
        set_text(L, "through", hearing->way == WAY_THROUGH_WALL ? "wall" : "door");
    noise_path(world, hearing, &world->resources->points);
    push_points(L, &world->resources->points);
    lua_setfield(L, -2, "corners");
}

static void push_noise(lua_State *L, const Noise *noise) {
    const World *world = world_of(L);
    lua_newtable(L);
    set_integer(L, "tick", noise->tick);
    set_vec3(L, "position", noise->position);
    set_number(L, "radius", noise->radius);
    if (noise->kind[0]) set_text(L, "kind", noise->kind);
    if (actor_find(world, noise->source)) set_actor(L, "source", noise->source);
    const HearingArray *hearings = noise_hearings(world, noise);
    lua_newtable(L);
    for (uint32_t i = 0; i < hearings->count; i++) {
        push_hearing(L, &hearings->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "hearers");
}

static int debug_noises(lua_State *L) {
    double seconds = check_number(L, 1, "seconds", 0, INFINITY);
    check_playing(L);
    const World *world = world_of(L);
    lua_newtable(L);
    for (uint32_t i = 1; i <= NOISES_KEPT && i <= world->noises.count; i++) {
        const Noise *noise = &world->noises.items[(world->noises.count - i) % NOISES_KEPT];
        if ((double)(world->tick - noise->tick) > seconds * TICK_RATE) break;
        push_noise(L, noise);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

void open_debug_noises(lua_State *L) {
    script_module(L, "inspect", "debug.", (luaL_Reg[]){{"noises", debug_noises}, {NULL, NULL}});
}
