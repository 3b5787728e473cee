#include "sim/level/landings.h"

// How far a landing is from the deck, beyond the walker's radius.
#define NEAREST 0.15f
#define IDEAL 0.5f
#define FURTHEST 0.9f
#define OVERHANG 0.15f // of a walker, beyond a deck that still takes it
#define WIDEST_GAP 0.6f
#define STRIDE 0.3f
enum { SIDES = 4 };

typedef struct {
    const Level *level;
    NavSize size;
    Vec3 deck; // the middle of its top
    Vec3 outwards;
    float half_depth, half_width;
} Side;

typedef struct {
    Vec3 position;
    const Door *stop;
} Landing;

typedef ARRAY(Landing) LandingArray;

// A railing bars the way at the knees, and a lintel at the head.
static bool is_clear(const Side *side, Vec3 floor) {
    float base = maxf(floor.y, side->deck.y), radius = 0.5f * side->size.radius;
    const float heights[] = {radius + 0.05f, side->size.height - radius - 0.05f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Ray ray = {floor, side->deck, radius};
        ray.from.y = ray.to.y = base + heights[i];
        if (bvh_blocked(side->level->bvh, ray)) return false;
    }
    return true;
}

static bool has_floor_to_deck(const Side *side, Vec3 floor, float from_deck) {
    float span = from_deck - WIDEST_GAP - 0.01f;
    float climb = side->level->limits.climb;
    for (int i = 0, steps = (int)ceilf(span / STRIDE); i < steps; i++) {
        Vec3 point = vec3_add_scaled(floor, side->outwards, -span * (float)(i + 1) / (float)steps);
        if (!level_ground(side->level, point, climb, climb, &(RayHit){0})) return false;
    }
    return true;
}

static bool is_landing(const void *context, Vec3 point) {
    const Side *side = context;
    Vec3 offset = vec3_flat(vec3_sub(point, side->deck));
    float beyond = vec3_dot(offset, side->outwards) - side->half_depth - side->size.radius;
    if (beyond < NEAREST || beyond > FURTHEST + side->size.radius ||
        fabsf(vec3_cross(offset, side->outwards).y) > side->half_width)
        return false;
    Vec3 floor = level_settle(side->level, point);
    return fabsf(floor.y - side->deck.y) <= side->level->limits.climb + 0.01f &&
           is_clear(side, floor) && has_floor_to_deck(side, floor, beyond + side->size.radius);
}

static void find_landings(const Level *level, NavMesh *mesh, const Door *stop,
                          LandingArray *found) {
    const Footprint *deck = &stop->footprint;
    float radius = mesh->size.radius;
    if (radius > minf(deck->half_x, deck->half_z) + OVERHANG) return;
    Vec3 outwards = deck->forward;
    for (int i = 0; i < SIDES; i++, outwards = (Vec3){outwards.z, 0, -outwards.x}) {
        Side side = {level,
                     mesh->size,
                     vec3_raised(deck->base, deck->height),
                     outwards,
                     i % 2 ? deck->half_x : deck->half_z,
                     i % 2 ? deck->half_z : deck->half_x};
        Vec3 ideal = vec3_add_scaled(side.deck, outwards, side.half_depth + radius + IDEAL);
        NavPoint point;
        if (navmesh_locate_if(mesh, ideal, side.half_width + FURTHEST,
                              limits_slack(level->limits) + 0.2f,
                              (PointFilter){ANY_ISLAND, is_landing, &side}, &point))
            array_push(NULL, found, (Landing){point.position, stop});
    }
}

static RideArray rides_between(const LandingArray *landings) {
    RideArray rides = {0};
    const Landing *end = landings->items + landings->count;
    for (const Landing *from = landings->items; from < end; from++) {
        for (const Landing *to = from + 1; to < end; to++) {
            if (from->stop != to->stop && from->stop->lift == to->stop->lift)
                array_push(NULL, &rides, (Ride){{from->position, to->position}, from->stop->lift});
        }
    }
    return rides;
}

static bool has_lift(const Level *level) {
    for (uint32_t i = 0; i < level->doors.count; i++) {
        if (level->doors.items[i].lift) return true;
    }
    return false;
}

void landings_link(const Level *level, NavMesh *mesh) {
    if (!has_lift(level) && !mesh->rides.count) return;
    // With every door open, so that the landings do not depend on which were shut.
    navmesh_set_rides(mesh, &level->geometry, (RideArray){0});
    LandingArray landings = {0};
    for (uint32_t i = 0; i < level->doors.count; i++) {
        if (level->doors.items[i].lift)
            find_landings(level, mesh, &level->doors.items[i], &landings);
    }
    if (landings.count) navmesh_set_rides(mesh, &level->geometry, rides_between(&landings));
    array_free(NULL, &landings);
}
