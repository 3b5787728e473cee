#include "sim/level/leap_arc.h"

#include "nav/survey/column.h"
#include "nav/survey/course.h"
#include "physics/physics.h"
#include "sim/timing/tick_rate.h"

// The top of the usual arc is this far above the higher end, and further for each metre across.
#define CLEARANCE 0.35f
#define CLEARANCE_PER_METRE 0.1f
#define HALF_GRAVITY (GRAVITY / 2 * TICK_SECONDS * TICK_SECONDS) // in ticks
#define LEAST_CLEARANCE 0.15f
enum { STRIDE_TICKS = 2 };

// The share of the way across, for one that goes across only while it is above a hurdle.
static float across_hurdle(const Leap *leap, float gone) {
    float all = (float)leap->ticks, rise = leap->to.y - leap->from.y;
    float peak = (all + rise / (HALF_GRAVITY * all)) / 2, // in ticks
        spare = HALF_GRAVITY * peak * peak - maxf(rise, 0) - (float)leap->hurdle * HURDLE_STEP;
    float half = sqrtf(maxf(spare / HALF_GRAVITY, 1));
    return gone >= all ? 1 : clampf((gone - peak + half) / (2 * half), 0, 1);
}

Vec3 arc_point(const Leap *leap, int tick) {
    float gone = (float)tick, all = (float)leap->ticks, rise = leap->to.y - leap->from.y;
    float across = gone / all;
    if (leap->steep && leap->hurdle) {
        across = across_hurdle(leap, gone);
    } else if (leap->steep) {
        float below = minf(fabsf(rise) / (HALF_GRAVITY * all), all - 1); // ticks under an end
        across = clampf((gone - (rise > 0 ? below : 0)) / (all - below), 0, 1);
    }
    Vec3 point = vec3_lerp(leap->from, leap->to, across);
    point.y = leap->from.y + rise * (gone / all) + HALF_GRAVITY * gone * (all - gone);
    return point;
}

Bounds arc_bounds(const Leap *leap, NavSize size) {
    Bounds bounds = bounds_with(bounds_of(leap->from, leap->from), leap->to);
    bounds.max.y += HALF_GRAVITY * (float)leap->ticks * (float)leap->ticks / 4 + size.height;
    return bounds_grown(bounds, size.radius);
}

bool arc_step_hits(Segment step, NavSize size, RayTest *hits, const void *context) {
    const float heights[] = {0.1f, 0.5f * size.height, 0.9f * size.height};
    const float radii[] = {0, minf(size.radius / 2, size.height / 4), 0};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        Ray ray = {vec3_raised(step.from, heights[i]), vec3_raised(step.to, heights[i]), radii[i]};
        if (hits(context, ray)) return true;
    }
    return false;
}

bool arc_hits(const Leap *leap, NavSize size, RayTest *hits, const void *context) {
    for (int tick = 0; tick < leap->ticks; tick += STRIDE_TICKS) {
        int next = tick + STRIDE_TICKS < leap->ticks ? tick + STRIDE_TICKS : leap->ticks;
        if (arc_step_hits((Segment){arc_point(leap, tick), arc_point(leap, next)}, size, hits,
                          context))
            return true;
    }
    return false;
}

static bool hits_level(const void *bvh, Ray ray) {
    return bvh_blocked(bvh, ray);
}

static float usual_clearance(Segment ends) {
    return CLEARANCE + CLEARANCE_PER_METRE * vec3_flat_distance(ends.from, ends.to);
}

static Leap arc_over(Segment ends, float hurdle, float clearance, bool steep) {
    float top = maxf(ends.from.y, ends.to.y) + (hurdle + clearance);
    float seconds =
        sqrtf(2 * (top - ends.from.y) / GRAVITY) + sqrtf(2 * (top - ends.to.y) / GRAVITY);
    return (Leap){(int)ceilf(seconds * TICK_RATE),       0, ends.from, ends.to, steep,
                  (uint8_t)lroundf(hurdle / HURDLE_STEP)};
}

bool arc_find(const Bvh *bvh, Segment ends, NavSize size, Leap *leap) {
    float usual = usual_clearance(ends);
    // Higher for a fence, and then lower for a lintel.
    const float clearances[] = {usual,        usual + 0.5f, usual + 1,
                                usual + 1.6f, usual / 2,    LEAST_CLEARANCE};
    for (size_t i = 0; i < 2 * COUNT_OF(clearances); i++) {
        *leap = arc_over(ends, 0, clearances[i / 2], i % 2);
        if (!arc_hits(leap, size, hits_level, bvh)) return true;
    }
    return false;
}

static bool column_hits_arc(const Leap *leap, const Column *column) {
    for (int tick = 0; tick < leap->ticks; tick += STRIDE_TICKS) {
        int next = tick + STRIDE_TICKS < leap->ticks ? tick + STRIDE_TICKS : leap->ticks;
        if (column_hits(column, (Segment){arc_point(leap, tick), arc_point(leap, next)}, 0))
            return true;
    }
    return false;
}

bool arc_fit(const Column *column, Segment ends, float hurdle, Leap *leap) {
    const float clearances[] = {usual_clearance(ends), usual_clearance(ends) / 2};
    for (size_t i = 0; i < 2 * COUNT_OF(clearances); i++) {
        *leap = arc_over(ends, hurdle, clearances[i / 2], i % 2);
        if (!column_hits_arc(leap, column)) return true;
    }
    return false;
}

Leap arc_lowest(Segment ends, float hurdle) {
    return arc_over(ends, hurdle, LEAST_CLEARANCE, true);
}
