// `--profile`, and what the view and a script that drives the game can read of it.
#include "bindings/debug/openers.h"
#include "bindings/host/host.h"
#include "bindings/vm/fields.h"

#include <string.h>

static Profile **profile_of(lua_State *L) {
    return &world_of(L)->resources->profile;
}

// At the start of the scripts' work in a tick. Gives whether it is being timed.
static int native_begin(lua_State *L) {
    Profile *profile = *profile_of(L);
    if (profile) profile->muted = host_of(L)->rerunning;
    lua_pushboolean(L, profile != NULL);
    return 1;
}

// charge(type, state or nil)
static int native_charge(lua_State *L) {
    const char *type = check_string(L, 1, "type"), *state = luaL_optstring(L, 2, "");
    if (*profile_of(L)) profile_charge(*profile_of(L), type, state);
    return 0;
}

static void push_passes(lua_State *L, const Profile *profile, double scale) {
    lua_createtable(L, TICK_PASSES, 0);
    for (int pass = 0; pass < TICK_PASSES; pass++) {
        lua_createtable(L, 0, 2);
        set_text(L, "name", PASS_NAMES[pass]);
        set_number(L, "ms", profile->seconds[pass] * scale);
        lua_rawseti(L, -2, pass + 1);
    }
}

static void push_states(lua_State *L, const Profile *profile, double scale) {
    lua_newtable(L);
    for (uint32_t i = 0, count = 0; i < profile->states.count; i++) {
        const StateTime *entry = &profile->states.items[i];
        if (!entry->calls) continue;
        lua_createtable(L, 0, 5);
        lua_pushlstring(L, entry->type, strcspn(entry->type, ":"));
        lua_setfield(L, -2, "mod");
        set_text(L, "type", entry->type);
        if (entry->state[0]) set_text(L, "state", entry->state);
        set_number(L, "ms", entry->seconds * scale);
        set_number(L, "calls", (double)entry->calls / profile->ticks);
        lua_rawseti(L, -2, ++count);
    }
}

static void stop_timing(Profile **profile) {
    if (!*profile || (*profile)->path) return;
    profile_destroy(*profile);
    *profile = NULL;
}

// take(false) stops timing. Anything else starts it, and gives the means since the last call.
static int native_take(lua_State *L) {
    Profile **kept = profile_of(L);
    if (lua_isboolean(L, 1) && !lua_toboolean(L, 1)) {
        stop_timing(kept);
        return 0;
    }
    if (!*kept) *kept = profile_create(NULL, NULL);
    Profile *profile = *kept;
    if (profile->ticks == 0) {
        lua_pushnil(L);
        return 1;
    }
    double scale = 1000.0 / profile->ticks, whole = 0;
    for (int pass = 0; pass < TICK_PASSES; pass++) whole += profile->seconds[pass];
    lua_createtable(L, 0, 6);
    set_integer(L, "ticks", profile->ticks);
    set_number(L, "ms", whole * scale);
    set_number(L, "longest_ms", profile->longest * 1000);
    set_number(L, "world_kb", (double)arena_used(world_of(L)->arena) / 1024);
    push_passes(L, profile, scale);
    lua_setfield(L, -2, "passes");
    push_states(L, profile, scale);
    lua_setfield(L, -2, "states");
    profile_clear_totals(profile);
    return 1;
}

void open_profile(lua_State *L) {
    const char *path = host_of(L)->profile_path;
    Error error;
    if (path && !script_of(L)->is_view && !(*profile_of(L) = profile_create(path, &error)))
        script_fail(L, "%s", error.message);
    script_module(L, "profile", "profile.",
                  (luaL_Reg[]){{"begin", native_begin},
                               {"charge", native_charge},
                               {"take", native_take},
                               {NULL, NULL}});
}
