#include "nav/route.h"

#include <string.h>

#define SHORT_STEP 0.25f
#define OFF_LINE 0.1f
// A corridor keeps this much room, so that a short cut through more polygons needs no arena.
enum { SPARE_POLYS = 8, SHORTCUT_REACH = 128 };

static void stop_at_link(Route *route, const NavMesh *mesh) {
    for (uint32_t i = 1; mesh->hops.count && i < route->corridor.count; i++) {
        Crossing link;
        if (!detour_link(mesh->detour, route->corridor.items[i], &link)) continue;
        bool forwards = link.from.poly == route->corridor.items[i - 1];
        route->end = forwards ? link.from : link.to;
        route->landing = forwards ? link.to.position : link.from.position;
        route->link = link.number;
        route->corridor.count = i;
    }
}

void route_plan(Route *route, Arena *arena, NavMesh *mesh, NavPoint end, bool shared) {
    route_clear(route);
    const IndexArray *leaps = navmesh_choose_leaps(mesh, route->at, end);
    if (leaps) {
        route->link = leaps->items[leaps->count - 1];
        route->landing = leaps_numbered(mesh->leaps, route->link)->to.position;
        end = leaps_numbered(mesh->leaps, route->link)->from;
    }
    if (!(shared && !leaps ? navmesh_search_shared : navmesh_search)(mesh, route->at, end)) {
        navmesh_search(mesh, route->at, end = route->at);
        route->link = 0;
    }
    array_reserve(arena, &route->corridor, mesh->corridor.count + SPARE_POLYS);
    route->corridor.count = mesh->corridor.count;
    memcpy(route->corridor.items, mesh->corridor.items, mesh->corridor.count * sizeof(PolyRef));
    route->end = end;
    stop_at_link(route, mesh);
    route->corner_known = route->checked = false;
    route->drift = 0;
    route->fresh = true;
}

static void merge(Route *route, Arena *arena, Merge kind, const Trail *trail) {
    array_reserve(arena, &route->corridor,
                  route->corridor.count + (uint32_t)trail->count + SPARE_POLYS);
    route->corridor.count =
        (uint32_t)detour_merge(kind, route->corridor.items, (int)route->corridor.count, trail);
    route->corner_known = false;
}

static void move_end(Route *route, NavPoint end) {
    route->drift += vec3_distance(route->end.position, end.position);
    route->end = end;
    if (route->corner_is_end) route->corner_known = false;
}

bool route_nudge_end(Route *route, const NavMesh *mesh, Vec3 end) {
    if (outline_inset(navmesh_outline(mesh, route->end.poly), end).depth < 0) return false;
    move_end(route, (NavPoint){route->end.poly, end});
    return true;
}

bool route_drag_end(Route *route, Arena *arena, const NavMesh *mesh, Vec3 end) {
    if (route->link) return false;
    Trail trail;
    NavPoint reached = detour_slide(mesh->detour, route->end, end, &trail);
    if (vec3_flat_distance(reached.position, end) > 0.01f) return false;
    reached.position = detour_closest(mesh->detour, reached.poly, reached.position);
    if (fabsf(reached.position.y - end.y) > limits_slack(mesh->limits)) return false;
    if (trail.count > 1) merge(route, arena, MERGE_END_MOVED, &trail);
    move_end(route, reached);
    return true;
}

static int next_corners(const Route *route, const NavMesh *mesh, Vec3 *corners, int most) {
    return funnel_corners(mesh->funnel, (Segment){route->at.position, route->end.position},
                          &route->corridor, corners, most);
}

void route_corners(const Route *route, const NavMesh *mesh, PointArray *corners) {
    array_reserve(NULL, corners, 2 * route->corridor.count + 2);
    corners->count = (uint32_t)next_corners(route, mesh, corners->items, (int)corners->capacity);
}

static void take_shortcut(Route *route, const Trail *trail) {
    PolyRef head[SHORTCUT_REACH + COUNT_OF(trail->polys)], *polys = route->corridor.items;
    uint32_t count = route->corridor.count, old = count < SHORTCUT_REACH ? count : SHORTCUT_REACH;
    memcpy(head, polys, old * sizeof *polys);
    uint32_t fresh = (uint32_t)detour_merge(MERGE_SHORTCUT, head, (int)old, trail);
    if (count - old + fresh > route->corridor.capacity) return;
    memmove(polys + fresh, polys + old, (count - old) * sizeof *polys);
    memcpy(polys, head, fresh * sizeof *polys);
    route->corridor.count = count - old + fresh;
    route->corner_known = false;
}

void route_straighten(Route *route, const NavMesh *mesh) {
    Vec3 corners[3];
    route->fresh = false;
    if (next_corners(route, mesh, corners, 3) < 3) return;
    Trail trail;
    NavRay ray = detour_ray(mesh->detour, route->at, corners[2], trail.polys, &trail.count,
                            COUNT_OF(trail.polys));
    if (ray.fraction > 0.99f && !ray.costly && trail.count > 1) take_shortcut(route, &trail);
}

void route_check_corner(Route *route) {
    Vec3 line = vec3_flat(vec3_sub(route->corner, route->corner_from)),
         gone = vec3_flat(vec3_sub(route->at.position, route->corner_from));
    if (fabsf(vec3_cross(line, gone).y) >= OFF_LINE * vec3_length(line) ||
        vec3_dot(line, gone) < 0 || vec3_dot(line, gone) > vec3_dot(line, line))
        route->corner_known = false;
}

void route_find_corner(Route *route, const NavMesh *mesh, float reached) {
    if (route->corner_known && vec3_flat_distance(route->at.position, route->corner) > reached)
        return;
    Vec3 corners[5];
    int next = 1, count = next_corners(route, mesh, corners, 2);
    if (count == 2 && vec3_flat_distance(route->at.position, corners[1]) <= reached) {
        count = next_corners(route, mesh, corners, COUNT_OF(corners));
        while (next + 1 < count && vec3_flat_distance(route->at.position, corners[next]) <= reached)
            next++;
    }
    route->corner = next < count ? corners[next] : route->end.position;
    route->corner_is_end =
        vec3_flat_distance(route->corner, route->end.position) < 0.01f &&
        fabsf(route->corner.y - route->end.position.y) < limits_slack(mesh->limits);
    route->corner_from = route->at.position;
    route->corner_known = true;
}

static bool enter(Route *route, PolyRef poly) {
    IndexArray *corridor = &route->corridor;
    if (corridor->count) {
        if (corridor->count < 2 || corridor->items[1] != poly) return false;
        memmove(corridor->items, corridor->items + 1, --corridor->count * sizeof(PolyRef));
        route_check_corner(route);
    }
    route->at.poly = poly;
    return true;
}

bool route_step_near_edge(Route *route, const NavMesh *mesh, const Vec3 *target) {
    Vec3 to = {target->x, target->y, target->z};
    const Outline *outline = navmesh_outline(mesh, route->at.poly);
    Inset inset = outline_inset(outline, to);
    if (inset.depth < 0) {
        if (vec3_flat_distance(route->at.position, to) > SHORT_STEP) return false;
        PolyRef beyond = outline->beyond[inset.edge];
        if (beyond) {
            inset = outline_inset(navmesh_outline(mesh, beyond), to);
            if (inset.depth < 0 || !enter(route, beyond)) return false;
        } else if (!outline_slide(outline, inset, &to)) {
            return false;
        }
    }
    route->at.position = to;
    route->clear_x = to.x;
    route->clear_z = to.z;
    route->clearance = maxf(inset.depth, 0);
    return true;
}

void route_slide(Route *route, Arena *arena, const NavMesh *mesh, Vec3 to) {
    Trail trail;
    NavPoint reached = detour_slide(mesh->detour, route->at, to, &trail);
    // Round a corner, the nearest point to `to` can be further off than `to` itself.
    float asked = vec3_flat_distance(route->at.position, to),
          gone = vec3_flat_distance(route->at.position, reached.position);
    if (gone > asked + 1e-4f)
        reached =
            detour_slide(mesh->detour, route->at,
                         vec3_lerp(route->at.position, reached.position, asked / gone), &trail);
    route_place(route, reached);
    if (trail.count > 1 && route->corridor.count) merge(route, arena, MERGE_START_MOVED, &trail);
}
