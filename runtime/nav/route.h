// One walker's place on a navmesh, and the corridor of polygons from there to its goal. The
// corridor lives in the arena, and is mended as either end moves, so most ticks need no search.
#pragma once

#include "nav/navmesh.h"

// A zeroed route is off the mesh and goes nowhere.
typedef struct {
    NavPoint at;
    float clear_x, clear_z, clearance; // a circle that lies inside `at`'s polygon
    uint32_t link; // if not 0, `end` is only where this link starts, and it leads to `landing`
    IndexArray corridor; // empty without a goal
    NavPoint end;
    Vec3 corner;      // the next turn
    Vec3 corner_from; // where that was found from
    bool corner_known, corner_is_end;
    bool fresh;   // it has not been straightened since its search
    bool checked; // for whoever looks it over for props; a search clears it
    float drift;  // how far the end has moved since the last search
    Vec3 landing;
} Route;

// The corridor stops at the first link on the way; plan again beyond it. `shared` says that many
// have this goal.
void route_plan(Route *route, Arena *arena, NavMesh *mesh, NavPoint end, bool shared);

// Drags the end to a point nearby. Fails, changing nothing, if it cannot get there in a line.
bool route_drag_end(Route *route, Arena *arena, const NavMesh *mesh, Vec3 end);

// What takes no arena, any thread may do to a route of its own.

// Moves the end within its polygon. Fails, changing nothing, if `end` is not over that.
bool route_nudge_end(Route *route, const NavMesh *mesh, Vec3 end);

// Cuts the next corner if the way past it is clear.
void route_straighten(Route *route, const NavMesh *mesh);

// Forgets the corner if the walker has been pushed off its line to it.
void route_check_corner(Route *route);

// Sets `corner`. One that is nearer than `reached` counts as passed.
void route_find_corner(Route *route, const NavMesh *mesh, float reached);

// Replaces `corners`, a heap array, with the walker's place, each turn still to come, and the end.
void route_corners(const Route *route, const NavMesh *mesh, PointArray *corners);

// Moves the walker as far towards `to` as the mesh allows.
void route_slide(Route *route, Arena *arena, const NavMesh *mesh, Vec3 to);

bool route_step_near_edge(Route *route, const NavMesh *mesh, const Vec3 *target);

// As `route_slide`, for a short step that stays in its polygon, slides along one wall, or enters
// the next polygon of the corridor. For any other it fails, and changes nothing.
static inline bool route_step(Route *route, const NavMesh *mesh, Vec3 to) {
    float x = to.x - route->clear_x, z = to.z - route->clear_z;
    if (x * x + z * z >= route->clearance * route->clearance)
        return route_step_near_edge(route, mesh, &(Vec3){to.x, to.y, to.z});
    route->at.position = to;
    return true;
}

static inline void route_clear(Route *route) {
    route->corridor.count = route->link = 0;
}

static inline void route_place(Route *route, NavPoint at) {
    route->at = at;
    route->clearance = 0;
}
