#include "nav/bypass.h"

#include "base/heap.h"
#include "nav/frontier.h"

#include <stdlib.h>

enum { MOST_PORTALS = 64, MOST_CROSSED = 256, START = 0 };
enum { MOST_WORK = 250000, ROOM_WORK = 60, LINK_WORK = 1000, LINE_WORK = 100 };
#define GREED 1.2f  // how much more than its due the distance still to go counts
#define PIECE 8.0f  // props are gathered along so much of a line at a time
#define INSET 0.05f // from the end of a portal, which a ray could take for a wall

typedef struct {
    Vec3 position;
    PolyRef onward; // the polygon, or the link, in which the way goes on
    uint32_t parent;
    float cost;
    bool done;
    uint32_t leap; // if not 0, the way goes on by this found leap
} Node;

// The props on a polygon, and the nodes that a walk across it can lead to.
typedef struct {
    uint32_t first_node, end_node, first_keepout, end_keepout;
} Room;

typedef struct {
    const ObstacleSet *obstacles;
    NavPoint goal;
    uint32_t goal_node, work;
    uint32_t *room_numbers; // by polygon: 1 more than its room's index, or 0
    ARRAY(Room) rooms;
    ARRAY(Node) nodes;
    ARRAY(Stretch) barred;
    HullArray hulls;
    Frontier frontier;
} Search;

bool bypass_needed(const ObstacleSet *obstacles, Segment segment, bool ends_at_goal, float reach) {
    float length = vec3_distance(segment.from, segment.to);
    HullArray near = {0};
    bool barred = false;
    for (int piece = 0; !barred && (float)piece * PIECE < minf(length, reach); piece++) {
        float begin = (float)piece * PIECE, end = minf(begin + PIECE, minf(length, reach));
        Vec3 from = vec3_lerp(segment.from, segment.to, begin / length),
             to = vec3_lerp(segment.from, segment.to, end / length);
        near.count = 0;
        obstacles->gather(obstacles->context, bounds_with(bounds_of(from, from), to), &near);
        for (uint32_t i = 0; !barred && i < near.count; i++)
            barred = hull_bars(&near.items[i], segment, ends_at_goal);
    }
    array_free(NULL, &near);
    return barred;
}

bool bypass_in_line(const ObstacleSet *obstacles, NavPoint from, Vec3 to, bool ends_at_goal) {
    PolyRef crossed[MOST_CROSSED];
    return navmesh_in_line(obstacles->mesh, from, to, crossed, MOST_CROSSED) &&
           !bypass_needed(obstacles, (Segment){from.position, to}, ends_at_goal, INFINITY);
}

static void add_node(Search *search, Vec3 position, PolyRef onward) {
    array_push(NULL, &search->nodes, (Node){position, onward, .cost = INFINITY});
}

static bool is_barred(Search *search, const Room *room, Segment segment, bool ends_at_goal) {
    for (uint32_t i = room->first_keepout; i < room->end_keepout; i++) {
        search->work++;
        if (hull_bars(&search->hulls.items[i], segment, ends_at_goal)) return true;
    }
    return false;
}

// A corner that lies inside another prop is harmless: no way leads to it.
static void add_corners(Search *search, const Room *room, PolyRef poly) {
    const NavMesh *mesh = search->obstacles->mesh;
    for (uint32_t i = room->first_keepout; i < room->end_keepout; i++) {
        for (int k = 0; k < HULL_CORNERS; k++) {
            Vec3 corner = hull_corner(&search->hulls.items[i], k);
            if (outline_inset(navmesh_outline(mesh, poly), corner).depth >= 0)
                add_node(search, detour_closest(mesh->detour, poly, corner), poly);
        }
    }
}

// At both ends, where a taut way turns, and in the middle of a long one.
static void add_opening(Search *search, const Portal *portal, Stretch open) {
    Vec3 from = vec3_lerp(portal->span.from, portal->span.to, open.from),
         to = vec3_lerp(portal->span.from, portal->span.to, open.to);
    float length = vec3_distance(from, to);
    if (length < 4 * INSET || length > 2) add_node(search, vec3_lerp(from, to, 0.5f), portal->to);
    if (length < 4 * INSET) return;
    add_node(search, vec3_lerp(from, to, INSET / length), portal->to);
    add_node(search, vec3_lerp(to, from, INSET / length), portal->to);
}

static void add_openings(Search *search, const Room *room, const Portal *portal) {
    search->barred.count = 0;
    for (uint32_t i = room->first_keepout; i < room->end_keepout; i++) {
        Stretch inside;
        if (!hull_clip(&search->hulls.items[i], portal->span, &inside)) continue;
        array_push(NULL, &search->barred, inside);
        Stretch *sorted = search->barred.items;
        uint32_t at = search->barred.count - 1;
        for (; at > 0 && sorted[at - 1].from > inside.from; at--) sorted[at] = sorted[at - 1];
        sorted[at] = inside;
    }
    array_push(NULL, &search->barred, (Stretch){1, 1});
    float from = 0;
    for (uint32_t i = 0; i < search->barred.count; i++) {
        Stretch next = search->barred.items[i];
        if (next.from > from) add_opening(search, portal, (Stretch){from, next.from});
        from = maxf(from, next.to);
    }
}

static void add_leaps(Search *search, PolyRef poly) {
    const NavMesh *mesh = search->obstacles->mesh;
    const uint32_t *first = &mesh->leaps->first.items[detour_poly_index(mesh->detour, poly)];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const NavLeap *leap = &mesh->leaps->leaps.items[i];
        if (!leap->open || !leap_limits_allow(mesh->leaps->limits, leap->needs)) continue;
        add_node(search, leap->from.position, poly);
        search->nodes.items[search->nodes.count - 1].leap = FOUND_LEAP | i;
    }
}

static Room room_of(Search *search, PolyRef poly) {
    const ObstacleSet *obstacles = search->obstacles;
    const Detour *detour = obstacles->mesh->detour;
    uint32_t *number = &search->room_numbers[detour_poly_index(detour, poly)];
    if (*number) return search->rooms.items[*number - 1];
    Room room = {.first_node = search->nodes.count, .first_keepout = search->hulls.count};
    Vec3 corners[POLY_CORNERS];
    Bounds bounds = bounds_empty();
    for (int i = detour_poly_corners(detour, poly, corners); i-- > 0;)
        bounds = bounds_with(bounds, corners[i]);
    obstacles->gather(obstacles->context, bounds, &search->hulls);
    room.end_keepout = search->hulls.count;
    add_corners(search, &room, poly);
    Portal portals[MOST_PORTALS];
    for (int i = 0, count = detour_portals(detour, poly, portals, MOST_PORTALS); i < count; i++) {
        if (portals[i].edge >= 0 || obstacles->judge) add_openings(search, &room, &portals[i]);
    }
    if (obstacles->judge && obstacles->mesh->leaps) add_leaps(search, poly);
    if (poly == search->goal.poly) {
        search->goal_node = search->nodes.count;
        add_node(search, search->goal.position, poly);
    }
    room.end_node = search->nodes.count;
    search->work += ROOM_WORK + 10 * (room.end_keepout - room.first_keepout);
    array_push(NULL, &search->rooms, room);
    *number = search->rooms.count;
    return room;
}

static NavPoint far_end(const Crossing *link, Vec3 near_end) {
    return vec3_equal(link->from.position, near_end) ? link->to : link->from;
}

// Fails if the way goes on over the ground.
static bool find_crossing(const NavMesh *mesh, const Node *node, Crossing *link) {
    if (!node->leap) return detour_link(mesh->detour, node->onward, link);
    const NavLeap *leap = leaps_numbered(mesh->leaps, node->leap);
    *link = (Crossing){node->leap, leap->from, leap->to, false};
    return true;
}

static void expand(Search *search, uint32_t parent) {
    const ObstacleSet *obstacles = search->obstacles;
    Node here = search->nodes.items[parent];
    NavPoint from = {here.onward, here.position};
    Crossing link;
    if (find_crossing(obstacles->mesh, &here, &link)) {
        search->work += LINK_WORK;
        if (!navmesh_link_owner(obstacles->mesh, link.number) &&
            !obstacles->judge(obstacles->context, &link))
            return;
        from = far_end(&link, here.position);
        here.cost += (here.leap ? leap_cost : vec3_distance)(here.position, from.position);
    }
    Room room = room_of(search, from.poly);
    float rate = detour_cost(obstacles->mesh->detour, from.poly);
    search->work += 10 + (room.end_node - room.first_node) / 2;
    for (uint32_t i = room.first_node; i < room.end_node; i++) {
        Node *node = &search->nodes.items[i];
        if (node->done) continue;
        float cost = here.cost + rate * vec3_distance(from.position, node->position);
        if (cost >= node->cost || is_barred(search, &room, (Segment){from.position, node->position},
                                            i == search->goal_node))
            continue;
        node->cost = cost;
        node->parent = parent;
        float score = cost + GREED * vec3_distance(node->position, search->goal.position);
        frontier_push(&search->frontier, (Candidate){score, i});
    }
}

static bool explore(Search *search, NavPoint from) {
    array_push(NULL, &search->nodes, (Node){.position = from.position, .onward = from.poly});
    frontier_push(&search->frontier, (Candidate){0, START});
    while (search->frontier.count && search->work < MOST_WORK) {
        uint32_t next = frontier_pop(&search->frontier);
        if (next == search->goal_node) return true;
        if (search->nodes.items[next].done) continue;
        search->nodes.items[next].done = true;
        expand(search, next);
    }
    return false;
}

// Leaves out each turn that a straight line can. Gives the link at which it stopped, or 0.
static uint32_t pull_taut(Search *search, PointArray *path) {
    Node *nodes = search->nodes.items;
    uint32_t next = search->goal_node;
    for (uint32_t at = next, child = at; child != START; child = at, at = next) {
        next = nodes[at].parent;
        nodes[at].parent = child; // from here on, the node after it
    }
    const Node *anchor = &nodes[START];
    for (uint32_t at = anchor->parent; at != search->goal_node; at = next) {
        next = nodes[at].parent;
        Crossing link;
        if (find_crossing(search->obstacles->mesh, &nodes[at], &link)) {
            array_push(NULL, path, nodes[at].position);
            array_push(NULL, path, far_end(&link, nodes[at].position).position);
            return link.number;
        }
        search->work += LINE_WORK;
        if (bypass_in_line(search->obstacles, (NavPoint){anchor->onward, anchor->position},
                           nodes[next].position, next == search->goal_node))
            continue;
        anchor = &nodes[at];
        array_push(NULL, path, anchor->position);
    }
    array_push(NULL, path, search->goal.position);
    return 0;
}

Bypass bypass_search(const ObstacleSet *obstacles, NavPoint from, NavPoint to, PointArray *path) {
    Search search = {.obstacles = obstacles, .goal = to, .goal_node = UINT32_MAX};
    search.room_numbers = heap_alloc(detour_poly_count(obstacles->mesh->detour), sizeof(uint32_t));
    Bypass bypass = {.found = explore(&search, from)};
    path->count = 0;
    if (bypass.found) bypass.link = pull_taut(&search, path);
    bypass.work = search.work;
    free(search.room_numbers);
    array_free(NULL, &search.rooms);
    array_free(NULL, &search.nodes);
    array_free(NULL, &search.barred);
    array_free(NULL, &search.hulls);
    array_free(NULL, &search.frontier);
    return bypass;
}
