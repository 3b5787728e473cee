#include "sim/level/level.h"

#include "base/heap.h"
#include "math/angles.h"
#include "sim/level/leap_arc.h"

#include <stdlib.h>

#define FURTHEST_VIEW 12.0f

const NavSize DEFAULT_SIZE = {.radius = 0.4f, .height = 1.8f};
const NavLimits DEFAULT_LIMITS = {.climb = 0.6f, .slope = 45};

const Lighting DEFAULT_LIGHTING = {
    .sun = {0.45f, 0.8f, -0.4f},
    .sunlight = {1, 0.95f, 0.85f, 1},
    .ambient = {0.56f, 0.62f, 0.74f, 1},
    .sky = {0.3f, 0.5f, 0.82f, 1},
    .horizon = {0.8f, 0.86f, 0.92f, 1},
    .fog = 200,
};

Level *level_create(Geometry *geometry, NavLimits limits, Lighting lighting, int threads) {
    Level *level = heap_alloc(1, sizeof *level);
    *level =
        (Level){.geometry = *geometry, .limits = limits, .lighting = lighting, .threads = threads};
    level->gradient = tanf(radians(limits.slope + 1));
    *geometry = (Geometry){0};
    geometry_finish(&level->geometry);
    level->bvh = bvh_build(geometry_triangles(&level->geometry));
    TriangleList opaque = {level->geometry.triangles.items, level->geometry.opaque_count};
    level->opaque = opaque.count < level->geometry.triangles.count ? bvh_build(opaque) : level->bvh;
    return level;
}

void level_free(Level *level) {
    if (!level) return;
    bake_queue_free(level->ahead);
    for (uint32_t i = 0; i < level->meshes.count; i++) navmesh_free(level->meshes.items[i]);
    array_free(NULL, &level->meshes);
    array_free(NULL, &level->doors);
    if (level->opaque != level->bvh) bvh_free(level->opaque);
    bvh_free(level->bvh);
    geometry_free(&level->geometry);
    free(level);
}

uint32_t level_blocked_link(const Level *level) {
    const NavSize smallest = {.radius = 0.1f, .height = 0.3f};
    for (uint32_t i = 0; i < level->geometry.links.count; i++) {
        const Link *link = &level->geometry.links.items[i];
        Segment ends = {level_settle(level, link->from), level_settle(level, link->to)};
        if (!arc_find(level->bvh, ends, smallest, &(Leap){0})) return i + 1;
    }
    return 0;
}

bool level_ground(const Level *level, Vec3 position, float above, float below, RayHit *hit) {
    return bvh_first_hit(
        level->bvh, (Ray){vec3_raised(position, above), vec3_raised(position, -below), 0}, hit);
}

bool level_find_floor(const Level *level, Vec3 *position, float above) {
    RayHit hit;
    bool found = level_ground(level, *position, maxf(level->limits.climb, above),
                              limits_slack(level->limits) + above, &hit);
    // A ray leaves rounding in the height of a level floor, which users would see when they print
    // it.
    position->y = roundf((found ? hit.position.y : position->y) * 4096) / 4096 + 0.0f;
    return found;
}

Vec3 level_settle(const Level *level, Vec3 position) {
    level_find_floor(level, &position, SETTLE_RISE);
    return position;
}

typedef struct {
    Cast cast;
    bool from_behind; // is how the nearest triangle so far was met
} Probe;

static bool probe_triangle(void *context, const Triangle *triangle) {
    Probe *probe = context;
    if (cast_triangle(&probe->cast, triangle))
        probe->from_behind = vec3_dot(triangle_normal(triangle), probe->cast.direction) > 0;
    return true;
}

bool level_encloses(const Level *level, Vec3 point) {
    static const Vec3 WAYS[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    int behind = 0;
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        Vec3 end = vec3_add_scaled(point, WAYS[i], 2 * MODEL_REACH);
        Probe probe = {cast_begin((Ray){point, end, 0}), false};
        bvh_visit(level->bvh, bounds_with(bounds_of(point, point), end), probe_triangle, &probe);
        behind += probe.from_behind;
    }
    return behind >= 3; // where two solids touch, either one's face may be met
}

bool level_open_between(const Level *level, Segment feet) {
    // One end may lie on a wall's own face.
    feet.from = vec3_add(feet.from, vec3_limited(vec3_sub(feet.to, feet.from), 0.02f));
    const float heights[] = {0.1f, limits_slack(level->limits) + 0.1f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Ray ray = {vec3_raised(feet.from, heights[i]), vec3_raised(feet.to, heights[i]), 0};
        if (!bvh_blocked(level->bvh, ray)) return true;
    }
    return false;
}

typedef struct {
    const Level *level;
    Vec3 feet;
    float rise; // how far up a walker can look over the edge of a table
} Viewpoint;

static bool is_in_view(const void *context, Vec3 point) {
    const Viewpoint *from = context;
    point.y = clampf(from->feet.y, point.y, point.y + from->rise);
    return level_open_between(from->level, (Segment){from->feet, point});
}

// Moves `found` to the nearest point on the same side of any wall, if one is nearly as near.
static void prefer_in_view(const Level *level, NavMesh *mesh, Vec3 feet, uint32_t island, float up,
                           NavPoint *found) {
    Viewpoint from = {level, feet, mesh->size.height / 2};
    float across = vec3_flat_distance(feet, found->position) + mesh->size.radius + 1;
    if (across < FURTHEST_VIEW && !is_in_view(&from, found->position))
        navmesh_locate_if(mesh, feet, across, up, (PointFilter){island, is_in_view, &from}, found);
}

bool level_snap_to_navmesh(const Level *level, NavMesh *mesh, Vec3 position, float drop,
                           NavPoint *found) {
    float across = mesh->size.radius + 1, up = limits_slack(level->limits) + 0.3f;
    RayHit hit;
    Vec3 floor = level_ground(level, position, 0.1f, drop, &hit) ? hit.position : position;
    // Directly underfoot is the usual case, and the cheapest to look for.
    if (navmesh_locate(mesh, floor, 0.01f, 0.3f, found)) return true;
    if (!navmesh_locate(mesh, floor, across, up, found))
        return navmesh_locate(mesh, vec3_raised(position, 1.25f), 0.01f, 1.25f, found);
    prefer_in_view(level, mesh, floor, ANY_ISLAND, up, found);
    return true;
}

bool level_nearest(const Level *level, NavMesh *mesh, Vec3 position, float reach, uint32_t island,
                   NavPoint *found) {
    if (!navmesh_nearest(mesh, position, reach, island, found)) return false;
    prefer_in_view(level, mesh, position, island, fabsf(found->position.y - position.y) + 1, found);
    return true;
}
