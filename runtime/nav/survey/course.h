// Measures a leap on the level's own triangles, as someone with a tape would. A navmesh keeps its
// radius back from every edge, so it cannot say how wide a gap is. Any thread may ask.
#pragma once

#include "collide/bvh/bvh.h"
#include "nav/bake.h"
#include "nav/leaps.h"

typedef struct {
    const Bvh *bvh;
    NavSize size;
    NavLimits limits;
} Terrain;

// In metres above the higher end.
#define HIGHEST_HURDLE 3.0f
// Hurdles are whole numbers of this.
#define HURDLE_STEP 0.025f

// Gives a point of the navmesh the height of its floor. Fails if there is none.
bool course_settle(const Terrain *terrain, Vec3 *point);

// How far the level's edge can be from the navmesh's.
float course_margin(const Terrain *terrain);

// Whether a wall that no leap could pass lies on the line, which is level and at a floor's height.
bool course_is_walled(const Terrain *terrain, Segment line);

// How far the floor goes on in a direction, before an edge or a wall; at most the margin.
float course_run(const Terrain *terrain, Vec3 floor, Vec3 direction);

// Fills in the rest of a leap from its ends. `run` is that from its start. Fails if the body cannot
// pass, or if there is nothing to leap.
bool course_measure(const Terrain *terrain, float run, FoundLeap *leap);
