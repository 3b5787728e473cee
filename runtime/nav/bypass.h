// Finds a way over a navmesh round props that are not cut into it. A polygon is convex, so a way
// across one turns only at the corners of props. The search goes by those corners, and by the
// stretches of each portal that props leave open.
#pragma once

#include "nav/navmesh.h"
#include "nav/obstacle_hull.h"

// What stands on a navmesh, as one walker finds it.
typedef struct {
    const NavMesh *mesh;
    // Appends those that may hold a point within the bounds.
    void (*gather)(const void *context, Bounds bounds, HullArray *found);
    LinkJudge *judge; // NULL if it takes no links
    const void *context;
} ObstacleSet;

// Any thread may ask all of these.

// Whether a prop bars the segment, within about `reach` of its start.
bool bypass_needed(const ObstacleSet *obstacles, Segment segment, bool ends_at_goal, float reach);
// Whether both the navmesh and the props allow a straight walk.
bool bypass_in_line(const ObstacleSet *obstacles, NavPoint from, Vec3 to, bool ends_at_goal);

typedef struct {
    bool found;
    uint32_t link; // if not 0, the path stops at this link, and its last two points are the ends
    uint32_t work; // in steps of about 10 ns
} Bypass;

// Replaces `path`, a heap array, with the points after `from`. The search is bounded.
Bypass bypass_search(const ObstacleSet *obstacles, NavPoint from, NavPoint to, PointArray *path);
