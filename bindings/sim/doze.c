#include "bindings/sim/doze.h"

#include "bindings/vm/arguments.h"

#include <string.h>

enum { SELF = 1, UPDATE, WAKE };

bool doze_has_part(const UpdateDoze *doze, const void *part) {
    for (uint32_t i = 0; i < doze->part_count; i++) {
        if (doze->parts[i] == part) return true;
    }
    return false;
}

static void read_watched(lua_State *L, DozeRequest *request) {
    Doze *doze = &request->wish.doze;
    if (lua_getfield(L, WAKE, "watch") == LUA_TNIL) return;
    ActorRef watched = check_handle(L, -1, "watch")->ref;
    request->refused |= doze->watched.id && doze->watched.id != watched.id;
    doze->watched = watched;
    doze->near = maxf(doze->near, field_float(L, WAKE, "near", -1, 0, INFINITY));
    if (lua_getfield(L, WAKE, "kept_in") == LUA_TNIL) return;
    const char *key = check_string(L, -1, "kept_in");
    char *kept_in = request->wish.kept_in;
    request->refused |= strlen(key) >= DATA_KEY_SIZE || (*kept_in && strcmp(kept_in, key) != 0);
    if (!request->refused) memcpy(kept_in, key, strlen(key) + 1);
}

// It wakes a little early, so that rounding cannot make it late.
static void read_heading(lua_State *L, DozeRequest *request) {
    if (lua_getfield(L, WAKE, "heading") == LUA_TNIL) return;
    Doze *doze = &request->wish.doze;
    Vec3 way = yaw_forward(check_float(L, -1, "heading", -360, 360));
    request->refused |= doze->minds_heading;
    doze->minds_heading = true;
    doze->heading_x = way.x;
    doze->heading_z = way.z;
    doze->least_cosine = cosf(radians(field_float(L, WAKE, "leeway", 30, 0, 180))) + 1e-4f;
}

void doze_read(lua_State *L, DozeRequest *request) {
    const World *world = world_of(L);
    uint32_t id = check_handle(L, SELF, "self")->ref.id;
    if (!lua_isfunction(L, UPDATE))
        fail_argument(L, UPDATE, "update", "the function that calls it");
    if (!request->actor)
        *request = (DozeRequest){.wish.doze = {.until = INT64_MAX, .near = -1}, .actor = id};
    UpdateDoze *wish = &request->wish;
    if (!doze_has_part(wish, lua_topointer(L, UPDATE)) && wish->part_count < MOST_DOZING_PARTS)
        wish->parts[wish->part_count++] = lua_topointer(L, UPDATE);
    static const char *const NAMES[] = {"watch",  "kept_in", "near",    "heading",
                                        "leeway", "sight",   "seconds", NULL};
    if (!check_options(L, WAKE, NAMES)) return;
    Doze *doze = &request->wish.doze;
    double ticks =
        ceil(field_number(L, WAKE, "seconds", 1, -INFINITY, INFINITY) * TICK_RATE - 0.01);
    int64_t until = world->tick + (int64_t)fmax(0, fmin(ticks, TICK_RATE));
    if (until < doze->until) doze->until = until;
    doze->minds_anyone |= field_boolean(L, WAKE, "sight", false);
    read_watched(L, request);
    read_heading(L, request);
}

bool doze_is_kept(lua_State *L, const UpdateDoze *doze) {
    int handle = lua_gettop(L);
    const Handle *kept = NULL;
    if (handle_push_field(L, handle, "data") == LUA_TTABLE) {
        lua_pushstring(L, doze->kept_in);
        lua_rawget(L, -2);
        kept = to_tagged(L, -1, TAG_ACTOR);
    }
    bool is_kept = kept && kept->ref.id == doze->doze.watched.id;
    lua_settop(L, handle - 1);
    return is_kept;
}
