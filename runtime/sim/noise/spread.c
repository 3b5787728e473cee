#include "sim/noise/spread.h"

#define SHEER 1.1f // a floor that changes by more has an edge, and by less a slope or stairs
#define HIGH_WALL 1.9f
#define CLEARANCE 0.15f
#define AS_GOOD 0.4f // a second way into a cell must be shorter than the first by more than this

enum { MOST_STEPS = 8192, MOST_WAYS_IN = 16, EVEN_STEPS_PER_EAR = 4 };

// How high the sound is once it has gone from one cell to the next. Fails if it cannot. A level
// without a roof is meant to have one, so sound that climbs a high wall under the open sky, as it
// may to reach a balcony, does not come down on the far side.
static bool altitude_beyond(Altitude *altitude, Span from, Span to, uint32_t step) {
    float rise = to.floor - from.floor, low = maxf(from.floor, to.floor);
    float high = minf(from.ceiling, to.ceiling), y = altitude->y;
    if (fabsf(rise) <= SHEER) {
        altitude->ground += rise;
        altitude->ledge += minf(rise, 0);
        if (rise > 0 && y < low + SOUND_HEIGHT / 2) y = low + SOUND_HEIGHT;
    } else if (rise > 0 && to.ceiling == SKY && to.floor > altitude->ground + HIGH_WALL) {
        altitude->ledge = maxf(altitude->ledge, to.floor);
    }
    if (to.floor < altitude->ledge - HIGH_WALL) return false;
    y = minf(maxf(y, low + CLEARANCE), maxf(high - CLEARANCE, (low + high) / 2));
    bool over_edge = rise < -SHEER && y < from.floor + 2 * SOUND_HEIGHT;
    if (y != altitude->y || over_edge) altitude->sill = step;
    altitude->climb += fabsf(y - altitude->y);
    altitude->y = y;
    altitude->ground = minf(altitude->ground, y);
    return true;
}

// Its share leaves out the doors after the last bend, which take longer to find.
static Arrival arrival_by(Paths *paths, uint32_t step, Vec3 point) {
    uint32_t last = paths_bend_before(paths, step, point);
    const Bend *bend = &paths->bends.items[last];
    const Altitude *altitude = &paths->steps.items[step].altitude;
    Vec3 unfolded = {bend->length + vec3_flat_distance(bend->point, point),
                     altitude->climb + fabsf(point.y - altitude->y), 0};
    return (Arrival){vec3_length(unfolded), bend->muffling.share, step, last};
}

static float true_share(Paths *paths, Arrival arrival, Vec3 point) {
    const Bend *bend = &paths->bends.items[arrival.bend];
    Muffling muffling = bend->muffling;
    doorways_cross(&paths->doorways, (Segment){bend->point, point}, &muffling, NULL);
    return muffling.share;
}

static uint32_t latest_into(const Spread *spread, uint32_t cell) {
    return cell < spread->latest.count ? spread->latest.items[cell] - 1 : NOWHERE;
}

static void note_step(Spread *spread, uint32_t cell, uint32_t step) {
    while (spread->latest.count <= cell) array_push(NULL, &spread->latest, 0);
    spread->latest.items[cell] = step + 1;
}

// Whether a step that has yet to be taken brings nothing new to its cell, judged at its gate.
static bool is_needless(Paths *paths, const Step *step) {
    if (step->sibling == NOWHERE) return false;
    Vec3 middle = vec3_lerp(step->gate.ends[LEFT], step->gate.ends[RIGHT], 0.5f);
    middle.y = step->altitude.y;
    Arrival fresh = arrival_by(paths, step->parent, middle);
    int ways = 0;
    for (uint32_t at = step->sibling; at != NOWHERE; at = paths->steps.items[at].sibling) {
        if (++ways == MOST_WAYS_IN) return true;
        if (paths->steps.items[at].altitude.ledge > step->altitude.ledge + SHEER) continue;
        Arrival old = arrival_by(paths, at, middle);
        if (old.length > fresh.length + AS_GOOD) continue;
        if (old.bend == fresh.bend) return true;
        float share = true_share(paths, old, middle);
        if (share >= fresh.share || share >= true_share(paths, fresh, middle)) return true;
    }
    return false;
}

static float flat_gap(Bounds a, Bounds b) {
    Vec3 apart = vec3_max(vec3_sub(a.min, b.max), vec3_sub(b.min, a.max));
    return vec3_length(vec3_flat(vec3_max(apart, (Vec3){0})));
}

static const Bend *bend_of(const Paths *paths, uint32_t step) {
    return &paths->bends.items[paths->funnels.items[paths->steps.items[step].funnel].bend];
}

static void add_exits(Spread *spread, uint32_t number) {
    const SpreadLimits *limits = &spread->limits;
    const Paths *paths = &spread->paths;
    const Step *step = &paths->steps.items[number];
    const Bend *bend = bend_of(paths, number);
    uint32_t came_from = number ? paths->steps.items[step->parent].gate.to : NOWHERE;
    float longest = minf(limits->longest, limits->radius * bend->muffling.share);
    // Who is on the ground hears nothing by way of the top of a wall.
    float highest = maxf(limits->ears.max.y, step->altitude.ground) + HIGH_WALL;
    Cell cell = air_cell(&spread->air, step->gate.to);
    for (uint32_t i = cell.first_gate; i < cell.first_gate + cell.gate_count; i++) {
        const Gate *gate = &spread->air.gates.items[i];
        Span beyond = spread->air.cells.items[gate->to].span;
        if (gate->to == came_from) continue;
        if (beyond.ceiling == SKY && beyond.floor > maxf(highest, cell.span.floor + SHEER))
            continue;
        Bounds across = gate_bounds(gate);
        float length = bend->length + flat_gap((Bounds){bend->point, bend->point}, across);
        if (length + flat_gap(across, limits->ears) <= longest)
            array_push(NULL, &spread->exits, (Exit){number, i});
    }
}

// Says whether that was a new way into a cell.
static bool take_exit(Spread *spread, uint32_t index) {
    Exit way = spread->exits.items[index];
    spread->exits.items[index].step = NOWHERE;
    const Step *before = &spread->paths.steps.items[way.step];
    Gate gate = spread->air.gates.items[way.gate];
    Span from = spread->air.cells.items[before->gate.to].span;
    Span to = spread->air.cells.items[gate.to].span;
    Step step = {.gate = gate,
                 .parent = way.step,
                 .sibling = latest_into(spread, gate.to),
                 .floor = maxf(from.floor, to.floor),
                 .altitude = before->altitude};
    if (!altitude_beyond(&step.altitude, from, to, spread->paths.steps.count) ||
        is_needless(&spread->paths, &step))
        return false;
    uint32_t number = paths_add(&spread->paths, step);
    note_step(spread, gate.to, number);
    add_exits(spread, number);
    return true;
}

static void spread_evenly(Spread *spread, uint32_t most_steps) {
    for (uint32_t offered = 0; spread->paths.steps.count < most_steps;) {
        for (; offered < spread->exits.count; offered++) {
            Exit way = spread->exits.items[offered];
            const Bend *bend = bend_of(&spread->paths, way.step);
            Bounds across = gate_bounds(&spread->air.gates.items[way.gate]);
            float length = bend->length + flat_gap((Bounds){bend->point, bend->point}, across);
            frontier_push(&spread->frontier, (Candidate){length / bend->muffling.share, offered});
        }
        spread->finished = spread->frontier.count == 0;
        if (spread->finished) return;
        take_exit(spread, frontier_pop(&spread->frontier));
    }
}

void spread_begin(Spread *spread, const Level *level, SpreadLimits limits) {
    Paths *paths = &spread->paths;
    for (uint32_t i = 0; i < paths->steps.count; i++)
        spread->latest.items[paths->steps.items[i].gate.to] = 0;
    paths->steps.count = spread->frontier.count = spread->exits.count = 0;
    spread->limits = limits;
    spread->finished = true;
    air_begin(&spread->air, level);
    uint32_t cell;
    if (!air_locate(&spread->air, &limits.source, &cell)) return;
    float floor = spread->air.cells.items[cell].span.floor, y = limits.source.y;
    Altitude altitude = {y, 0, maxf(floor, y - HIGH_WALL), -SKY, NOWHERE};
    paths_begin(paths, limits.source, (Step){{.to = cell}, NOWHERE, NOWHERE, 0, floor, altitude});
    note_step(spread, cell, 0);
    add_exits(spread, 0);
    uint32_t steps = EVEN_STEPS_PER_EAR * limits.ear_count;
    spread->finished = false;
    spread_evenly(spread, steps < MOST_STEPS / 2 ? steps : MOST_STEPS / 2);
}

void spread_free(Spread *spread) {
    air_free(&spread->air);
    paths_free(&spread->paths);
    array_free(NULL, &spread->frontier);
    array_free(NULL, &spread->exits);
    array_free(NULL, &spread->latest);
}

// An ear, and the best way to it so far.
typedef struct {
    Vec3 point;
    uint32_t cell;
    float longest;
    float most_left; // of the radius; less than 0 while there is no way
    Arrival best;
} Goal;

static void try_arrival(Spread *spread, Goal *goal, uint32_t step) {
    float radius = spread->limits.radius, least = maxf(goal->most_left, 0);
    Arrival way = arrival_by(&spread->paths, step, goal->point);
    if (way.length > goal->longest || radius * way.share - way.length < least) return;
    way.share = true_share(&spread->paths, way, goal->point);
    if (radius * way.share - way.length < least) return;
    goal->most_left = radius * way.share - way.length;
    goal->best = way;
}

// The point of a gate by which the way from one place to another is shortest, seen from above.
static Vec3 best_on_gate(const Gate *gate, Vec3 from, Vec3 to) {
    Bounds across = gate_bounds(gate);
    int axis = across.min.x == across.max.x ? 0 : 2;
    float before = fabsf(vec3_axis(from, axis) - vec3_axis(across.min, axis));
    float after = fabsf(vec3_axis(to, axis) - vec3_axis(across.min, axis));
    Vec3 point = vec3_lerp(from, to, before / maxf(before + after, 1e-6f));
    return vec3_min(vec3_max(point, across.min), across.max);
}

// Its score is the most of the radius that could be left, negated.
static void offer_towards(Spread *spread, const Goal *goal, uint32_t index) {
    Exit way = spread->exits.items[index];
    const Bend *bend = bend_of(&spread->paths, way.step);
    Vec3 by = best_on_gate(&spread->air.gates.items[way.gate], bend->point, goal->point);
    float length =
        bend->length + vec3_flat_distance(bend->point, by) + vec3_flat_distance(by, goal->point);
    float left = spread->limits.radius * bend->muffling.share - length;
    if (length <= goal->longest && left >= maxf(goal->most_left + AS_GOOD, 0))
        frontier_push(&spread->frontier, (Candidate){-left, index});
}

static void spread_towards(Spread *spread, Goal *goal) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < spread->exits.count; i++) {
        if (spread->exits.items[i].step != NOWHERE)
            spread->exits.items[kept++] = spread->exits.items[i];
    }
    spread->exits.count = kept;
    spread->frontier.count = 0;
    for (uint32_t offered = 0; spread->paths.steps.count < MOST_STEPS;) {
        for (; offered < spread->exits.count; offered++) offer_towards(spread, goal, offered);
        if (spread->frontier.count == 0 ||
            -spread->frontier.items[0].score < goal->most_left + AS_GOOD)
            return;
        if (!take_exit(spread, frontier_pop(&spread->frontier))) continue;
        uint32_t step = spread->paths.steps.count - 1;
        if (spread->paths.steps.items[step].gate.to == goal->cell) try_arrival(spread, goal, step);
    }
}

bool spread_arrival(Spread *spread, Vec3 ear, float longest, Arrival *arrival) {
    Goal goal = {.point = ear, .longest = longest, .most_left = -INFINITY};
    if (!air_locate(&spread->air, &goal.point, &goal.cell)) return false;
    for (uint32_t at = latest_into(spread, goal.cell); at != NOWHERE;
         at = spread->paths.steps.items[at].sibling)
        try_arrival(spread, &goal, at);
    if (!spread->finished) spread_towards(spread, &goal);
    *arrival = goal.best;
    return goal.most_left >= 0;
}

static Vec3 on_floor(Vec3 point, float floor) {
    if (point.y - floor <= HIGH_WALL) point.y = floor;
    return point;
}

// The search bends at the corners of cells, and not all of those are corners of walls.
static uint32_t first_bend_in_view(Spread *spread, Vec3 ear, uint32_t hint, uint32_t index) {
    const Bend *bends = spread->paths.bends.items;
    for (; bends[index].parent != NOWHERE; index = bends[index].parent) {
        const Bend *before = &bends[bends[index].parent];
        Muffling doors = {1, 0};
        if (before->parent == NOWHERE || before->muffling.share != bends[index].muffling.share ||
            bvh_still_blocked(spread->air.level->opaque, &(Ray){ear, before->point, 0}, &hint) ||
            doorways_cross(&spread->paths.doorways, (Segment){before->point, ear}, &doors, NULL))
            break;
    }
    return index;
}

Vec3 spread_opening(Spread *spread, Vec3 ear, uint32_t hint, Arrival *arrival) {
    Paths *paths = &spread->paths;
    const Step *steps = paths->steps.items, *last = &steps[arrival->step];
    const Bend *bend = &paths->bends.items[arrival->bend];
    Segment leg = {bend->point, ear};
    Vec3 door;
    if (arrival->share < bend->muffling.share &&
        doorways_cross(&paths->doorways, leg, &(Muffling){1, 0}, &door))
        return on_floor(door, steps[bend->step].floor);
    uint32_t sill = last->altitude.sill;
    if (sill != NOWHERE && sill > bend->step &&
        bvh_blocked(spread->air.level->opaque, (Ray){ear, bend->point, 0})) {
        Vec3 edge = best_on_gate(&steps[sill].gate, leg.from, leg.to);
        return on_floor(vec3_raised(edge, steps[sill].altitude.y), steps[sill].floor);
    }
    arrival->bend = first_bend_in_view(spread, ear, hint, arrival->bend);
    bend = &paths->bends.items[arrival->bend];
    return on_floor(bend->point, steps[bend->step].floor);
}
