#include "sim/noise/paths.h"

static uint32_t add_funnel(Paths *paths, Funnel funnel) {
    funnel.turned[LEFT] = funnel.turned[RIGHT] = NOWHERE;
    array_push(NULL, &paths->funnels, funnel);
    return paths->funnels.count - 1;
}

// Gives the funnel that sees every way from it.
static uint32_t add_bend(Paths *paths, Bend bend) {
    array_push(NULL, &paths->bends, bend);
    return add_funnel(
        paths,
        (Funnel){.bend = paths->bends.count - 1, .last = bend.step, .limits = {NOWHERE, NOWHERE}});
}

static uint32_t bend_at(Paths *paths, uint32_t parent, uint32_t step, Vec3 corner) {
    const Bend *before = &paths->bends.items[parent];
    corner.y = paths->steps.items[step].altitude.y;
    Bend bend = {corner, parent, step, before->length + vec3_flat_distance(before->point, corner),
                 before->muffling};
    doorways_cross(&paths->doorways, (Segment){before->point, corner}, &bend.muffling, NULL);
    return add_bend(paths, bend);
}

void paths_begin(Paths *paths, Vec3 source, Step first) {
    paths->steps.count = paths->bends.count = paths->funnels.count = 0;
    first.funnel = add_bend(paths, (Bend){source, NOWHERE, 0, 0, {1, 0}});
    array_push(NULL, &paths->steps, first);
}

void paths_free(Paths *paths) {
    doorways_free(&paths->doorways);
    array_free(NULL, &paths->steps);
    array_free(NULL, &paths->bends);
    array_free(NULL, &paths->funnels);
}

// Above 0 if the point is to the left of the line from `apex` through `edge`.
static inline float leftness(Vec3 apex, Vec3 edge, Vec3 point) {
    return (edge.x - apex.x) * (point.z - apex.z) - (edge.z - apex.z) * (point.x - apex.x);
}

// Whether the point is outside the funnel, on that side.
static inline bool is_beyond(const Paths *paths, const Funnel *funnel, int side, Vec3 point) {
    if (funnel->limits[side] == NOWHERE) return false;
    Vec3 apex = paths->bends.items[funnel->bend].point;
    float leftwards =
        leftness(apex, paths->steps.items[funnel->limits[side]].gate.ends[side], point);
    return side == LEFT ? leftwards > 0 : leftwards < 0;
}

static uint32_t narrowed(Paths *paths, uint32_t index, uint32_t step);

// Takes a funnel through each step after its last, up to this one.
static uint32_t carried(Paths *paths, uint32_t funnel, uint32_t step) {
    if (step == paths->funnels.items[funnel].last) return funnel;
    return narrowed(paths, carried(paths, funnel, paths->steps.items[step].parent), step);
}

static uint32_t turned(Paths *paths, uint32_t index, int side) {
    Funnel funnel = paths->funnels.items[index];
    if (funnel.turned[side] != NOWHERE) return funnel.turned[side];
    uint32_t step = funnel.limits[side];
    Vec3 corner = paths->steps.items[step].gate.ends[side];
    uint32_t beyond = carried(paths, bend_at(paths, funnel.bend, step, corner), funnel.last);
    paths->funnels.items[index].turned[side] = beyond;
    return beyond;
}

// Goes round corners until some of a line in the funnel's last cell is in view.
static uint32_t facing(Paths *paths, uint32_t index, Vec3 a, Vec3 b) {
    for (;;) {
        const Funnel *funnel = &paths->funnels.items[index];
        if (is_beyond(paths, funnel, LEFT, a) && is_beyond(paths, funnel, LEFT, b)) {
            index = turned(paths, index, LEFT);
        } else if (is_beyond(paths, funnel, RIGHT, a) && is_beyond(paths, funnel, RIGHT, b)) {
            index = turned(paths, index, RIGHT);
        } else {
            return index;
        }
    }
}

static uint32_t narrowed(Paths *paths, uint32_t index, uint32_t step) {
    Gate gate = paths->steps.items[step].gate;
    index = facing(paths, index, gate.ends[LEFT], gate.ends[RIGHT]);
    Funnel funnel = paths->funnels.items[index];
    Vec3 apex = paths->bends.items[funnel.bend].point;
    // Seen from behind, a gate is where the path doubles back over itself, as on to a balcony.
    if (leftness(apex, gate.ends[LEFT], gate.ends[RIGHT]) > 0) {
        Bounds across = gate_bounds(&gate);
        return bend_at(paths, funnel.bend, step, vec3_min(vec3_max(apex, across.min), across.max));
    }
    for (int side = LEFT; side <= RIGHT; side++) {
        if (!is_beyond(paths, &funnel, side, gate.ends[side])) funnel.limits[side] = step;
    }
    funnel.last = step;
    return add_funnel(paths, funnel);
}

uint32_t paths_add(Paths *paths, Step step) {
    uint32_t number = paths->steps.count;
    array_push(NULL, &paths->steps, step);
    uint32_t funnel = narrowed(paths, paths->steps.items[step.parent].funnel, number);
    paths->steps.items[number].funnel = funnel;
    return number;
}

uint32_t paths_bend_before(Paths *paths, uint32_t step, Vec3 point) {
    uint32_t funnel = facing(paths, paths->steps.items[step].funnel, point, point);
    return paths->funnels.items[funnel].bend;
}
