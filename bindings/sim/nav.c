// aggro.nav
#include "bindings/sim/openers.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/watchdog.h"
#include "sim/actor/actor.h"
#include "sim/movement/doors.h"
#include "sim/world.h"

#define NEAREST_REACH 16.0f
enum { MOST_POINTS = 100000 };

static Level *level_of(lua_State *L) {
    return world_level(world_of(L));
}

// Checks the last argument, so it comes after the other checks: it may bake.
static NavMesh *check_walker_mesh(lua_State *L, int index, bool with_abilities) {
    NavSize size = DEFAULT_SIZE;
    NavAbilities abilities = {0};
    check_playing(L);
    if (to_tagged(L, index, TAG_ACTOR)) {
        const Traits *traits = &actor_at(world_of(L), check_actor(L, index, "size"))->traits;
        size = (NavSize){traits->radius, traits->height};
        abilities =
            with_abilities ? traits->abilities : (NavAbilities){.leaps = traits->abilities.leaps};
    } else if (check_options(L, index,
                             (const char *const[]){"radius", "height", "jump_height",
                                                   "jump_distance", "drop_height", "opens_doors",
                                                   "uses_lifts", NULL})) {
        abilities.opens_doors = field_boolean(L, index, "opens_doors", false) && with_abilities;
        abilities.uses_lifts = field_boolean(L, index, "uses_lifts", false) && with_abilities;
        abilities.leaps = (LeapLimits){field_float(L, index, "jump_height", 0, 0, INFINITY),
                                       field_float(L, index, "jump_distance", 0, 0, INFINITY),
                                       field_float(L, index, "drop_height", 0, 0, INFINITY)};
        size.radius = field_float(L, index, "radius", size.radius, 0, 200);
        size.height = field_float(L, index, "height", size.height, 0, 200);
    }
    if (!script_of(L)->is_view) doors_update(world_of(L)); // looking must change nothing
    uint32_t baked = level_of(L)->meshes.count;
    NavMesh *mesh = level_navmesh_for(level_of(L), size, abilities);
    if (level_of(L)->meshes.count != baked) watchdog_restart();
    return mesh;
}

static NavMesh *check_mesh(lua_State *L, int index) {
    return check_walker_mesh(L, index, false);
}

static bool find_footing(lua_State *L, NavMesh *mesh, Vec3 position, NavPoint *found) {
    return level_snap_to_navmesh(level_of(L), mesh, position, GOAL_DROP, found);
}

static int give_failure(lua_State *L, const char *reason) {
    lua_pushnil(L);
    lua_pushstring(L, reason);
    return 2;
}

static PointArray *settled_points(lua_State *L) {
    PointArray *points = &world_of(L)->resources->points;
    for (uint32_t i = 0; i < points->count; i++)
        points->items[i] = level_settle(level_of(L), points->items[i]);
    return points;
}

// Leaves the path in the world's scratch points. Returns why there is none, or NULL.
static const char *find_path(lua_State *L) {
    Vec3 from = check_place(L, 1, "from").point, to = check_place(L, 2, "to").point;
    NavMesh *mesh = check_walker_mesh(L, 3, true);
    NavPoint start, end;
    if (!find_footing(L, mesh, from, &start)) return "the start is off the navmesh";
    if (!find_footing(L, mesh, to, &end)) return "the goal is off the navmesh";
    return navmesh_path(mesh, start, end, &world_of(L)->resources->points) ? NULL : "unreachable";
}

static int nav_path(lua_State *L) {
    const char *problem = find_path(L);
    if (problem) return give_failure(L, problem);
    push_points(L, settled_points(L));
    return 1;
}

static int nav_distance(lua_State *L) {
    const char *problem = find_path(L);
    if (problem) return give_failure(L, problem);
    const PointArray *path = settled_points(L);
    double length = 0;
    for (uint32_t i = 1; i < path->count; i++)
        length += vec3_distance(path->items[i - 1], path->items[i]);
    lua_pushnumber(L, length);
    return 1;
}

static int nav_nearest(lua_State *L) {
    Vec3 position = check_place(L, 1, "position").point;
    NavPoint found;
    if (!navmesh_nearest(check_mesh(L, 2), position, NEAREST_REACH, ANY_ISLAND, &found))
        return give_failure(L, "no navmesh within 16 m");
    push_vec3(L, level_settle(level_of(L), found.position));
    return 1;
}

static int nav_raycast(lua_State *L) {
    Vec3 from = check_place(L, 1, "from").point, to = check_place(L, 2, "to").point;
    NavMesh *mesh = check_mesh(L, 3);
    NavPoint start;
    // Off the mesh, it is blocked at once.
    RayHit hit = {.position = from, .normal = vec3_normalized(vec3_flat(vec3_sub(from, to)))};
    if (find_footing(L, mesh, from, &start)) {
        NavRay ray = navmesh_ray(mesh, start, to);
        if (!ray.blocked) {
            lua_pushnil(L);
            return 1;
        }
        hit.position =
            level_settle(level_of(L), detour_closest(mesh->detour, ray.last,
                                                     vec3_lerp(start.position, to, ray.fraction)));
        hit.normal = ray.normal;
        hit.distance = vec3_distance(from, hit.position);
    }
    push_hit(L, &hit, (ActorRef){0});
    return 1;
}

// A centre that is off the mesh counts from the nearest ground within the radius.
static bool find_center(lua_State *L, NavMesh *mesh, Vec3 around, float radius, NavPoint *center) {
    return find_footing(L, mesh, around, center) ||
           navmesh_nearest(mesh, around, radius, ANY_ISLAND, center);
}

// Upvalue 2 is the mod's random stream.
static int nav_random_point(lua_State *L) {
    Vec3 around = check_place(L, 1, "center").point, point;
    float radius = minf(check_float(L, 2, "radius", 0, INFINITY), WORLD_REACH);
    NavMesh *mesh = check_mesh(L, 3);
    NavPoint center;
    if (!find_center(L, mesh, around, radius, &center) ||
        !navmesh_random_point(mesh, center, around, radius, lua_touserdata(L, lua_upvalueindex(2)),
                              &point)) {
        return give_failure(L, "no navmesh within the radius");
    }
    push_vec3(L, level_settle(level_of(L), point));
    return 1;
}

static int nav_random_point_from(lua_State *L) {
    lua_pushliteral(L, "nav.random_point");
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, nav_random_point, 2);
    return 1;
}

static int nav_points(lua_State *L) {
    Vec3 around = check_place(L, 1, "center").point;
    float radius = check_float(L, 2, "radius", 0, WORLD_REACH),
          spacing = check_float(L, 3, "spacing", 0.01, WORLD_REACH);
    NavMesh *mesh = check_mesh(L, 4);
    Vec3 size = vec3_sub(mesh->bounds.max, mesh->bounds.min);
    if (size.x > 0 &&
        minf(size.x * size.z, (float)PI * radius * radius) > MOST_POINTS * spacing * spacing) {
        script_fail(L,
                    "nav.points: that could be more than %d points; use a wider spacing or a "
                    "smaller radius",
                    MOST_POINTS);
    }
    NavPoint center;
    world_of(L)->resources->points.count = 0;
    if (find_center(L, mesh, around, radius, &center))
        navmesh_lattice(mesh, center, around, radius, spacing, &world_of(L)->resources->points);
    push_points(L, settled_points(L));
    return 1;
}

void open_nav(lua_State *L) {
    script_module(L, "nav", "nav.",
                  (luaL_Reg[]){{"path", nav_path},
                               {"distance", nav_distance},
                               {"nearest", nav_nearest},
                               {"raycast", nav_raycast},
                               {"points", nav_points},
                               {NULL, NULL}});
    script_register(L, "",
                    (luaL_Reg[]){{"random_point_from", nav_random_point_from}, {NULL, NULL}});
}
