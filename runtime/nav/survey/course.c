#include "nav/survey/course.h"

#include "nav/survey/column.h"

#define PACE 0.16f      // between the places at which a floor is felt for
#define ROUGHNESS 0.35f // how much a floor may rise or fall in a pace
#define CRACK 0.25f     // a hole this wide beside a ledge is not a gap
#define STRIDE 0.6f     // nor is this much of a wall's top, or of a cliff's foot
enum { HALVINGS = 4, HURDLE_STRIDE = 8, HOLE_PROBES = 3 };

static bool hits_level(const void *bvh, Ray ray) {
    return bvh_blocked(bvh, ray);
}

static bool feel_floor(const Terrain *terrain, Vec3 *point, float above, float below) {
    RayHit hit;
    Ray ray = {vec3_raised(*point, above), vec3_raised(*point, -below), 0};
    if (!bvh_first_hit(terrain->bvh, ray, &hit)) return false;
    point->y = hit.position.y;
    return true;
}

bool course_settle(const Terrain *terrain, Vec3 *point) {
    return feel_floor(terrain, point, ROUGHNESS, limits_slack(terrain->limits));
}

float course_margin(const Terrain *terrain) {
    return 1.5f * terrain->size.radius + 0.7f;
}

// Any opening that is as tall as the body lets one of these rays through.
bool course_is_walled(const Terrain *terrain, Segment line) {
    float apart = 0.9f * terrain->size.height, ceiling = HIGHEST_HURDLE + apart;
    for (int i = 1; (float)i * apart <= ceiling; i++) {
        Ray ray = {vec3_raised(line.from, (float)i * apart), vec3_raised(line.to, (float)i * apart),
                   0};
        if (!bvh_blocked(terrain->bvh, ray)) return false;
        Vec3 roof = line.from;
        if (i == 1 && feel_floor(terrain, &roof, apart, -ceiling)) ceiling = roof.y - line.from.y;
    }
    return true;
}

float course_run(const Terrain *terrain, Vec3 floor, Vec3 direction) {
    float most = course_margin(terrain), good = 0, bad = PACE;
    Vec3 knee = vec3_raised(floor, limits_slack(terrain->limits) + 0.02f);
    RayHit wall;
    if (bvh_first_hit(terrain->bvh, (Ray){knee, vec3_add_scaled(knee, direction, most), 0}, &wall))
        most = wall.distance;
    for (int halvings = -1; halvings < HALVINGS && good < most;) {
        float next = halvings < 0 ? good + PACE : (good + bad) / 2;
        Vec3 point = vec3_add_scaled(floor, direction, next - good);
        bool goes_on = feel_floor(terrain, &point, ROUGHNESS, ROUGHNESS);
        halvings += halvings >= 0 || !goes_on;
        *(goes_on ? &good : &bad) = next;
        if (goes_on) floor = point;
    }
    return minf(good, most);
}

// A thin ray along the soles settles most, at a tenth of the cost.
static bool is_clear_at(const Column *column, Segment line, int steps) {
    float height = (float)steps * HURDLE_STEP;
    if (hits_level(column->context, (Ray){vec3_raised(line.from, height + SOLE),
                                          vec3_raised(line.to, height + SOLE), 0}))
        return false;
    return !column_hits(
        column, (Segment){vec3_raised(line.from, height), vec3_raised(line.to, height)}, ARC_ROOM);
}

// The lowest level at which the body gets from over one end to over the other.
static bool find_hurdle(const Column *column, Segment line, float *hurdle) {
    int clear = 0;
    while (!is_clear_at(column, line, clear)) {
        clear += HURDLE_STRIDE;
        if ((float)clear * HURDLE_STEP > HIGHEST_HURDLE) return false;
    }
    for (int less = HURDLE_STRIDE / 2; clear && less; less /= 2) {
        if (is_clear_at(column, line, clear - less)) clear -= less;
    }
    // The body's sole is not solid.
    *hurdle = clear ? (float)clear * HURDLE_STEP + SOLE : 0;
    return true;
}

// Whether the ground between two edges is anywhere lower than both ends, by more than a step.
static bool has_hole(const Terrain *terrain, Segment edges, const FoundLeap *leap) {
    float depth = fabsf(leap->from.y - leap->to.y) + terrain->limits.climb + 0.02f;
    for (int i = 0; i < HOLE_PROBES; i++) {
        Vec3 point = vec3_lerp(edges.from, edges.to, ((float)i + 0.5f) / HOLE_PROBES);
        if (!feel_floor(terrain, &point, leap->hurdle + ROUGHNESS, depth)) return true;
    }
    return false;
}

bool course_measure(const Terrain *terrain, float run, FoundLeap *leap) {
    Vec3 from = leap->from, to = leap->to,
         direction = vec3_normalized(vec3_flat(vec3_sub(to, from)));
    float top = maxf(from.y, to.y), rise = fabsf(to.y - from.y);
    Segment line = {{from.x, top, from.z}, {to.x, top, to.z}};
    Column column = {terrain->size, hits_level, terrain->bvh};
    Vec3 lower = from.y < to.y ? from : to;
    if ((rise > ROUGHNESS && column_hits_rising(&column, lower, top)) ||
        !find_hurdle(&column, line, &leap->hurdle) ||
        column_hits_rising(&column, from.y < to.y ? to : from, top + leap->hurdle) ||
        ((leap->hurdle > 0 || rise <= ROUGHNESS) &&
         column_hits_rising(&column, lower, top + leap->hurdle)))
        return false;
    float run_out = course_run(terrain, to, vec3_scale(direction, -1));
    float span = vec3_flat_distance(from, to) - run - run_out;
    bool is_steep = maxf(rise, leap->hurdle - SOLE) > terrain->limits.climb + 0.01f;
    Segment edges = {vec3_add_scaled(line.from, direction, run),
                     vec3_add_scaled(line.to, direction, -run_out)};
    if (span > (is_steep ? CRACK : 0) && has_hole(terrain, edges, leap)) {
        leap->gap = span;
        return true;
    }
    // A cliff need not be sheer.
    leap->gap = span - rise > STRIDE ? span - rise : 0;
    return is_steep;
}
