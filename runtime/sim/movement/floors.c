#include "sim/movement/floors.h"

#include <stdatomic.h>

// Where rays have found the floor level, a walker goes this far before it casts another.
#define LEVEL_STRIDE 0.1f
#define FLATNESS 2e-4f
#define CRUMB 0.004f // in square metres
enum { MOST_TRIANGLES = 1024 };

typedef struct {
    const Outline *outline;
    float height, covered;
    int triangles;
    bool uneven;
} Survey;

static bool survey_triangle(void *context, const Triangle *triangle) {
    Survey *survey = context;
    Bounds bounds = triangle_bounds(triangle);
    float area = outline_shared_area(survey->outline, triangle);
    bool is_floor =
        bounds.max.y < survey->height + FLATNESS && bounds.min.y > survey->height - FLATNESS;
    if (is_floor) survey->covered += area;
    survey->uneven = (!is_floor && area > CRUMB / 100) || ++survey->triangles > MOST_TRIANGLES;
    return !survey->uneven;
}

static float measure_floor(const Level *level, const NavMesh *mesh, PolyRef poly) {
    Vec3 corners[POLY_CORNERS], middle = {0};
    Bounds bounds = bounds_empty();
    for (int count = detour_poly_corners(mesh->detour, poly, corners), i = 0; i < count; i++) {
        bounds = bounds_with(bounds, corners[i]);
        middle = vec3_add_scaled(middle, corners[i], 1 / (float)count);
    }
    Survey survey = {navmesh_outline(mesh, poly), .height = level_settle(level, middle).y};
    bounds.min.y = survey.height - FLATNESS;
    bounds.max.y = survey.height + maxf(level->limits.climb, SETTLE_RISE) + FLATNESS;
    bvh_visit(level->bvh, bounds, survey_triangle, &survey);
    bool whole = fabsf(survey.covered - outline_area(survey.outline)) < CRUMB;
    return whole && !survey.uneven ? survey.height : INFINITY;
}

// Two threads may both work it out, and will agree.
float floors_level_height(const Level *level, const NavMesh *mesh, PolyRef poly) {
    _Atomic float *known = &navmesh_outline(mesh, poly)->floor;
    float height = atomic_load_explicit(known, memory_order_relaxed);
    if (!isnan(height)) return height;
    height = measure_floor(level, mesh, poly);
    atomic_store_explicit(known, height, memory_order_relaxed);
    return height;
}

// The floor's height comes from a ray. The navmesh, which is coarser, keeps the ray honest.
static void feel_for_floor(const Level *level, Motion *motion, const NavPoint *before) {
    NavPoint *at = &motion->route.at;
    float gone = vec3_flat_distance(at->position, before->position);
    motion->level_ahead = gone > 0 ? motion->level_ahead - gone : 0;
    if (motion->level_ahead > 0) return;
    Vec3 floor = at->position;
    float rise = maxf(SETTLE_RISE, (gone + LEVEL_STRIDE) * level->gradient);
    bool found = level_find_floor(level, &floor, rise);
    motion->level_ahead = found && floor.y == before->position.y ? LEVEL_STRIDE : 0;
    if (motion->level_ahead == 0 || at->poly != motion->floor_poly) {
        motion->floor_poly = at->poly;
        Vec3 surface = detour_closest(motion->mesh->detour, at->poly, floor);
        if (fabsf(surface.y - floor.y) > limits_slack(level->limits) &&
            (level_find_floor(level, &surface, rise) || !found))
            floor.y = surface.y;
    }
    at->position.y = floor.y;
}

void floors_follow(const Level *level, Motion *motion, const NavPoint *before) {
    NavPoint *at = &motion->route.at;
    at->position.y = before->position.y;
    if (at->poly == motion->level_poly) return;
    bool is_level = floors_level_height(level, motion->mesh, at->poly) == before->position.y;
    motion->level_poly = is_level ? at->poly : 0;
    if (is_level) {
        motion->level_ahead = LEVEL_STRIDE;
    } else {
        feel_for_floor(level, motion, before);
    }
}

bool floors_settled(const Motion *motion) {
    return motion->level_ahead >= LEVEL_STRIDE;
}
