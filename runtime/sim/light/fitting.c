#include "sim/light/fitting.h"

#define LARGEST_FITTING 0.3f
#define FLUSH 0.02f     // a lamp this near a surface is set into it
#define WALL_REACH 0.6f // no fitting's face goes on this far
#define UNDERFOOT 0.05f
#define HIGHEST_ROOM 100.0f

typedef struct {
    const Bvh *solid;
    Vec3 lamp;
    float radius;
    bool minds_mounts; // whether being flush with a wall counts
} Search;

// Whether the surface that is `height` under the lamp goes on in most directions.
static bool is_wall(const Search *search, Vec3 normal, Vec3 along, float height) {
    int found = 0;
    for (int side = 0; side < 4; side++, along = vec3_cross(normal, along)) {
        Vec3 above = vec3_add_scaled(search->lamp, along, WALL_REACH);
        Ray ray = {vec3_add_scaled(above, normal, FLUSH - height),
                   vec3_add_scaled(above, normal, -FLUSH - height), 0};
        found += bvh_blocked(search->solid, ray);
    }
    return found >= 2;
}

static bool consider(void *context, const Triangle *triangle) {
    Search *search = context;
    Vec3 normal = vec3_normalized(triangle_normal(triangle));
    Vec3 along = vec3_normalized(vec3_sub(triangle->b, triangle->a));
    float height = vec3_dot(vec3_sub(search->lamp, triangle->a), normal);
    bool flush = search->minds_mounts && fabsf(height) <= FLUSH;
    float radius = flush ? 3 * FLUSH : height - FLUSH;
    if (radius > 0 && radius < search->radius && is_wall(search, normal, along, height))
        search->radius = radius;
    return true;
}

static float search_round(const Bvh *solid, Vec3 lamp, bool minds_mounts) {
    Search search = {solid, lamp, LARGEST_FITTING, minds_mounts};
    bvh_visit(solid, bounds_grown(bounds_of(lamp, lamp), LARGEST_FITTING), consider, &search);
    return search.radius;
}

float fitting_radius(const Bvh *solid, Vec3 lamp) {
    return search_round(solid, lamp, false);
}

float fitting_radius_mounted(const Bvh *solid, Vec3 lamp) {
    return search_round(solid, lamp, true);
}

typedef struct {
    Ray column;
    float ceiling;
    bool stands;
} Hanging;

static bool note_crossing(void *context, const Triangle *triangle) {
    Hanging *hanging = context;
    Cast cast = cast_begin(hanging->column);
    if (!cast_triangle(&cast, triangle)) return true;
    if (triangle_normal(triangle).y < 0) {
        hanging->ceiling = minf(hanging->ceiling, hanging->column.from.y + cast.reach);
    } else if (cast.reach < 2 * UNDERFOOT) {
        hanging->stands = true;
    }
    return true;
}

float fitting_ceiling(const Bvh *solid, Vec3 feet, float top) {
    Ray column = {vec3_raised(feet, -UNDERFOOT), {feet.x, top, feet.z}, 0};
    Hanging hanging = {column, INFINITY, false};
    bvh_visit(solid, bounds_with(bounds_of(column.from, column.from), column.to), note_crossing,
              &hanging);
    if (hanging.stands || hanging.ceiling == INFINITY) return INFINITY;
    // What faces down and has nothing under it is a floor that was modelled inside out.
    Ray down = {column.from, vec3_raised(column.from, -HIGHEST_ROOM), 0};
    return bvh_blocked(solid, down) ? hanging.ceiling : INFINITY;
}
