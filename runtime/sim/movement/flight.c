#include "sim/movement/flight.h"

#include "base/hash.h"
#include "base/heap.h"
#include "nav/frontier.h"
#include "sim/actor/actor.h"

#include <stdlib.h>

enum { MOST_NODES = 4096, TABLE_SIZE = 4 * MOST_NODES, MOST_BALLS = 8 };
#define GREED 1.5f     // how much more than its due the distance still to go counts
#define HEADROOM 10.0f // how far outside the level a flyer may go

typedef struct {
    Vec3 position;
    int cell[3];
    uint32_t parent;
    float gone;
} Node;

// A search over a lattice that starts at the flyer.
typedef struct {
    const Flyer *flyer;
    Vec3 goal;
    Bounds sky;
    float step;
    Node nodes[MOST_NODES];
    uint32_t count;
    Frontier frontier;
    bool taken[TABLE_SIZE];
    uint64_t keys[TABLE_SIZE];
} Search;

static bool ball_hits(const Mover *mover, Ray ray, RayHit *hit) {
    bool found = bvh_first_hit(world_level(mover->world)->bvh, ray, hit);
    RayHit prop;
    if (!obstacles_first_hit(mover, ray, &prop) || (found && hit->distance <= prop.distance))
        return found;
    *hit = prop;
    return true;
}

static float room_for(const Flyer *flyer, float rise) {
    RayHit hit;
    Ray ray = {flyer->center, vec3_raised(flyer->center, rise), flyer->radius};
    return ball_hits(&flyer->mover, ray, &hit) ? maxf(hit.distance - 0.01f, 0) : fabsf(rise);
}

Flyer flight_body(const Actor *actor, Mover mover) {
    Shape shape = actor_shape(actor);
    float radius = minf(shape.half.x, shape.half.y), stretch = shape.half.y - radius;
    Flyer flyer = {mover, shape.center, 0.98f * radius, 0, 0};
    if (stretch < 0.01f) return flyer;
    flyer.below = room_for(&flyer, -stretch);
    flyer.above = room_for(&flyer, stretch);
    return flyer;
}

// As a stack of balls.
bool flight_first_hit(const Flyer *flyer, Segment move, RayHit *hit) {
    float length = flyer->below + flyer->above;
    int gaps = (int)minf(ceilf(length / (1.5f * flyer->radius)), MOST_BALLS - 1);
    bool found = false;
    for (int i = 0; i <= gaps; i++) {
        float rise = gaps ? length * (float)i / (float)gaps - flyer->below : 0;
        Ray ray = {vec3_raised(move.from, rise), vec3_raised(move.to, rise), flyer->radius};
        RayHit own;
        if (!ball_hits(&flyer->mover, ray, &own) || (found && own.distance >= hit->distance))
            continue;
        *hit = own;
        found = true;
    }
    return found;
}

bool flight_clear(const Flyer *flyer, Segment move) {
    RayHit hit;
    return !flight_first_hit(flyer, move, &hit) ||
           (hit.distance > vec3_distance(move.from, move.to) - flyer->radius &&
            !ball_hits(&flyer->mover, (Ray){move.from, move.to, 0}, &hit));
}

static void visit(Search *search, uint32_t parent, int axis, int sign) {
    Node node = search->nodes[parent];
    node.cell[axis] += sign;
    uint64_t key = hash_value(HASH_START, node.cell), slot = key % TABLE_SIZE;
    for (; search->taken[slot]; slot = (slot + 1) % TABLE_SIZE) {
        if (search->keys[slot] == key) return;
    }
    Vec3 cell = {(float)node.cell[0], (float)node.cell[1], (float)node.cell[2]};
    Segment move = {node.position, vec3_add_scaled(search->flyer->center, cell, search->step)};
    if (search->count == MOST_NODES || !bounds_overlap(search->sky, (Bounds){move.to, move.to}) ||
        flight_first_hit(search->flyer, move, &(RayHit){0}))
        return;
    search->taken[slot] = true;
    search->keys[slot] = key;
    node.position = move.to;
    node.parent = parent;
    node.gone += search->step;
    float score = node.gone + GREED * vec3_distance(node.position, search->goal);
    search->nodes[search->count] = node;
    frontier_push(&search->frontier, (Candidate){score, search->count++});
}

// Sets `last` to a node that has a clear line to the goal, or failing that to the nearest.
static bool explore(Search *search, uint32_t *last) {
    Vec3 goal = search->goal;
    search->nodes[search->count++] = (Node){.position = search->flyer->center};
    frontier_push(&search->frontier, (Candidate){0, *last = 0});
    while (search->frontier.count) {
        uint32_t node = frontier_pop(&search->frontier);
        Vec3 position = search->nodes[node].position;
        // A line is the cheaper to find blocked, as most are.
        bool clear = !ball_hits(&search->flyer->mover, (Ray){position, goal, 0}, &(RayHit){0}) &&
                     flight_clear(search->flyer, (Segment){position, goal});
        if (clear ||
            vec3_distance(position, goal) < vec3_distance(search->nodes[*last].position, goal))
            *last = node;
        if (clear) return true;
        for (int side = 0; side < 6; side++) visit(search, node, side / 2, side % 2 ? 1 : -1);
    }
    return false;
}

// A lattice may miss a doorway, or give out in a maze. A walker's way, flown low, does neither.
static bool follow_ground(const Flyer *flyer, Vec3 goal, PointArray *path) {
    Level *level = world_level(flyer->mover.world);
    Mover walker = flyer->mover;
    float height = flyer->below + flyer->above + 2 * flyer->radius;
    float hover = height > level->limits.climb * 2 ? 0.1f : level->limits.climb / 2;
    walker.size = (NavSize){flyer->radius + 0.1f, height + 2 * hover};
    NavMesh *mesh = level_navmesh(level, walker.size);
    NavPoint from, to;
    if (!level_snap_to_navmesh(level, mesh, flyer->center, 100, &from) ||
        !level_snap_to_navmesh(level, mesh, goal, 100, &to))
        return false;
    float lift = flyer->below + flyer->radius + hover;
    if (!flight_clear(flyer, (Segment){flyer->center, vec3_raised(from.position, lift)}) ||
        !flight_clear(flyer, (Segment){vec3_raised(to.position, lift), goal}) ||
        !navmesh_path(mesh, from, to, path))
        return false;
    ObstacleSet obstacles = obstacles_on_mesh(&walker, mesh);
    obstacles.judge = NULL;
    bool barred = false;
    for (uint32_t i = 1; !barred && i < path->count; i++)
        barred = bypass_needed(&obstacles, (Segment){path->items[i - 1], path->items[i]}, false,
                               INFINITY);
    if (barred) {
        if (!bypass_search(&obstacles, from, to, path).found) return false;
        array_push(NULL, path, from.position);
        memmove(path->items + 1, path->items, (path->count - 1) * sizeof *path->items);
        path->items[0] = from.position;
    }
    for (uint32_t i = 0; i < path->count; i++) path->items[i].y += lift;
    return true;
}

bool flight_plan(const Flyer *flyer, Vec3 goal, PointArray *path) {
    Search *search = heap_alloc(1, sizeof *search);
    search->flyer = flyer;
    search->goal = goal;
    search->sky = bounds_grown(world_level(flyer->mover.world)->geometry.bounds, HEADROOM);
    search->step = maxf(maxf(1, flyer->radius), vec3_distance(flyer->center, goal) / 24);
    uint32_t last, count = 0;
    bool found = explore(search, &last);
    if (found || !follow_ground(flyer, goal, path)) {
        for (uint32_t node = last; node; node = search->nodes[node].parent) count++;
        array_resize(NULL, path, count);
        for (uint32_t node = last; node; node = search->nodes[node].parent)
            path->items[--count] = search->nodes[node].position;
    } else {
        found = true;
    }
    array_free(NULL, &search->frontier);
    free(search);
    if (found) array_push(NULL, path, goal);
    return found;
}
