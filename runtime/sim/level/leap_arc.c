#include "sim/level/leap_arc.h"

#include "physics/physics.h"
#include "sim/timing/tick_rate.h"

// The top of the usual arc is this far above the higher end, and further for each metre across.
#define CLEARANCE 0.35f
#define CLEARANCE_PER_METRE 0.1f
#define HALF_GRAVITY (GRAVITY / 2 * TICK_SECONDS * TICK_SECONDS) // in ticks
enum { STRIDE_TICKS = 2 };

Vec3 arc_point(const Leap *leap, int tick) {
    float gone = (float)tick, all = (float)leap->ticks, rise = leap->to.y - leap->from.y;
    float across = gone / all;
    if (leap->steep) {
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

bool arc_find(const Bvh *bvh, Segment ends, NavSize size, Leap *leap) {
    float usual = CLEARANCE + CLEARANCE_PER_METRE * vec3_flat_distance(ends.from, ends.to);
    // Higher for a fence, and then lower for a lintel.
    const float clearances[] = {usual, usual + 0.5f, usual + 1, usual + 1.6f, usual / 2, 0.15f};
    for (size_t i = 0; i < 2 * COUNT_OF(clearances); i++) {
        float top = maxf(ends.from.y, ends.to.y) + clearances[i / 2];
        float seconds =
            sqrtf(2 * (top - ends.from.y) / GRAVITY) + sqrtf(2 * (top - ends.to.y) / GRAVITY);
        *leap = (Leap){ends.from, ends.to, (int)ceilf(seconds * TICK_RATE), 0, i % 2};
        if (!arc_hits(leap, size, hits_level, bvh)) return true;
    }
    return false;
}
