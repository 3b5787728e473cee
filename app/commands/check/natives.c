#include "app/commands/check/natives.h"

#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "nav/survey/survey.h"
#include "sim/movement/doors.h"
#include "sim/world.h"

#include <string.h>

// A capsule's round foot gets on to a ledge that is this much higher than it can step in mid-air.
#define SCRAMBLE 0.2f
#define LONGEST_FALL 200.0f

// Each function takes one first, as a kernel.Athlete.
typedef struct {
    NavSize size;
    float speed, jump_height, jump_distance, scramble;
} Athlete;

static Athlete check_athlete(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    return (Athlete){
        {field_float(L, 1, "radius", 0, 0, 200), field_float(L, 1, "height", 0, 0, 200)},
        field_float(L, 1, "speed", 0, 0, FASTEST_ACTOR),
        field_float(L, 1, "jump_height", 0, 0, WORLD_REACH),
        field_float(L, 1, "jump_distance", 0, 0, WORLD_REACH),
        world_level(world_of(L))->limits.climb + SCRAMBLE};
}

// The widest gap that it clears to land so much higher. Negative if it cannot get so high.
static float range_of(const Athlete *athlete, float rise) {
    float fall = athlete->jump_height + athlete->scramble - rise;
    if (fall < 0) return -1;
    float seconds = sqrtf(2 * athlete->jump_height / GRAVITY) + sqrtf(2 * fall / GRAVITY);
    return maxf(athlete->speed * seconds + 2 * athlete->size.radius, athlete->jump_distance);
}

static NavMesh *mesh_for(lua_State *L, const Athlete *athlete) {
    doors_update(world_of(L));
    NavMesh *mesh = level_navmesh_for(world_level(world_of(L)), athlete->size,
                                      (NavAbilities){.leaps.across = WIDEST_LEAP});
    watchdog_restart();
    return mesh;
}

// range(athlete, rise)
static int reach_range(lua_State *L) {
    Athlete athlete = check_athlete(L);
    lua_pushnumber(L, range_of(&athlete, (float)luaL_checknumber(L, 2)));
    return 1;
}

// Returns whether it marked any.
static bool spread(const NavMesh *mesh, const Athlete *athlete, char *reached) {
    bool marked = false;
    for (uint32_t i = 0; i < mesh->hops.count; i++) {
        Hop hop = mesh->hops.items[i];
        if (!reached[hop.from] || reached[hop.to]) continue;
        reached[hop.to] = true;
        marked = true;
    }
    for (uint32_t i = 0; i < mesh->leaps->leaps.count; i++) {
        const NavLeap *leap = &mesh->leaps->leaps.items[i];
        uint32_t to = navmesh_island(mesh, leap->to.poly);
        if (leap->open && !reached[to] && reached[navmesh_island(mesh, leap->from.poly)] &&
            range_of(athlete, leap->needs.up) >= 0 &&
            leap->needs.across <= range_of(athlete, leap->to.position.y - leap->from.position.y)) {
            reached[to] = true;
            marked = true;
        }
    }
    return marked;
}

// flood(athlete, starts) gives a byte for each island, which is good until a door changes.
static int reach_flood(lua_State *L) {
    Athlete athlete = check_athlete(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    NavMesh *mesh = mesh_for(L, &athlete);
    char *reached = lua_newuserdatauv(L, mesh->reached.count, 0);
    memset(reached, 0, mesh->reached.count);
    for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++) {
        NavPoint start;
        if (level_snap_to_navmesh(world_level(world_of(L)), mesh, check_vec3(L, -1, "start"),
                                  LONGEST_FALL, &start))
            reached[navmesh_island(mesh, start.poly)] = true;
        lua_pop(L, 1);
    }
    while (spread(mesh, &athlete, reached)) continue;
    lua_pushlstring(L, reached, mesh->reached.count);
    return 1;
}

static Vec3 nearest_to_box(const NavMesh *mesh, PolyRef poly, Bounds box) {
    Vec3 point = detour_closest(mesh->detour, poly, bounds_center(box));
    return detour_closest(mesh->detour, poly, vec3_max(box.min, vec3_min(point, box.max)));
}

// ground(athlete, flood, low, high, reach, flooded) gives each polygon's point that is nearest to a
// box. It takes those within `reach` to the side that are flooded, or else those that are not.
static int reach_ground(lua_State *L) {
    Athlete athlete = check_athlete(L);
    size_t islands;
    const char *reached = luaL_checklstring(L, 2, &islands);
    Bounds box = {check_vec3(L, 3, "low"), check_vec3(L, 4, "high")};
    Bounds near = bounds_grown(box, check_float(L, 5, "reach", 0, INFINITY));
    bool wanted = lua_toboolean(L, 6);
    NavMesh *mesh = mesh_for(L, &athlete);
    luaL_argcheck(L, islands == mesh->reached.count, 2, "a door has changed since that flood");
    near.min = vec3_max((Vec3){near.min.x, -INFINITY, near.min.z}, mesh->bounds.min);
    near.max = vec3_min((Vec3){near.max.x, INFINITY, near.max.z}, mesh->bounds.max);
    mesh->found.count = 0;
    if (bounds_overlap(near, near)) detour_polys_in(mesh->detour, near, &mesh->found);
    PointArray *points = &world_of(L)->resources->points;
    points->count = 0;
    for (uint32_t i = 0; i < mesh->found.count; i++) {
        PolyRef poly = mesh->found.items[i];
        if ((reached[navmesh_island(mesh, poly)] != 0) != wanted) continue;
        Vec3 point = nearest_to_box(mesh, poly, box);
        array_push(NULL, points, level_settle(world_level(world_of(L)), point));
    }
    push_points(L, points);
    return 1;
}

void open_reach(lua_State *L) {
    script_module(L, "reach", "",
                  (luaL_Reg[]){{"range", reach_range},
                               {"flood", reach_flood},
                               {"ground", reach_ground},
                               {NULL, NULL}});
}
