#include "sim/flight.h"

#include "base/hash.h"
#include "base/heap.h"

#include <stdlib.h>

enum { MOST_NODES = 4096, TABLE_SIZE = 4 * MOST_NODES };
#define GREED 1.5f     // how much more than its due the distance still to go counts
#define HEADROOM 10.0f // how far outside the level a flyer may go

typedef struct {
    Vec3 position;
    int cell[3];
    uint32_t parent;
    float gone, score;
} Node;

// A search over a lattice that starts at the flyer.
typedef struct {
    const Level *level;
    Ray ray;
    float step;
    Node nodes[MOST_NODES];
    uint32_t count;
    uint32_t open[MOST_NODES], open_count; // a binary heap by score
    bool taken[TABLE_SIZE];
    uint64_t keys[TABLE_SIZE];
} Search;

bool flight_clear(const Level *level, Ray ray) {
    RayHit hit;
    return !bvh_first_hit(level->bvh, ray, &hit) ||
           (hit.distance > vec3_distance(ray.from, ray.to) - ray.radius &&
            !bvh_blocked(level->bvh, (Ray){ray.from, ray.to, 0}));
}

static float score_at(const Search *search, uint32_t place) {
    return search->nodes[search->open[place]].score;
}

static void push_open(Search *search, uint32_t node) {
    uint32_t at = search->open_count++;
    for (; at > 0 && score_at(search, (at - 1) / 2) > search->nodes[node].score; at = (at - 1) / 2)
        search->open[at] = search->open[(at - 1) / 2];
    search->open[at] = node;
}

static uint32_t pop_open(Search *search) {
    uint32_t best = search->open[0], last = search->open[--search->open_count], at = 0;
    for (uint32_t child = 1; child < search->open_count; at = child, child = 2 * child + 1) {
        child +=
            child + 1 < search->open_count && score_at(search, child + 1) < score_at(search, child);
        if (score_at(search, child) >= search->nodes[last].score) break;
        search->open[at] = search->open[child];
    }
    search->open[at] = last;
    return best;
}

static void visit(Search *search, uint32_t parent, int axis, int sign) {
    Node node = search->nodes[parent];
    node.cell[axis] += sign;
    uint64_t key = hash_value(HASH_START, node.cell), slot = key % TABLE_SIZE;
    for (; search->taken[slot]; slot = (slot + 1) % TABLE_SIZE) {
        if (search->keys[slot] == key) return;
    }
    Ray move = {
        node.position,
        vec3_add_scaled(search->ray.from,
                        (Vec3){(float)node.cell[0], (float)node.cell[1], (float)node.cell[2]},
                        search->step),
        search->ray.radius};
    if (search->count == MOST_NODES ||
        !bounds_overlap(bounds_grown(search->level->geometry.bounds, HEADROOM),
                        (Bounds){move.to, move.to}) ||
        bvh_blocked(search->level->bvh, move))
        return;
    search->taken[slot] = true;
    search->keys[slot] = key;
    node.position = move.to;
    node.parent = parent;
    node.gone += search->step;
    node.score = node.gone + GREED * vec3_distance(node.position, search->ray.to);
    search->nodes[search->count] = node;
    push_open(search, search->count++);
}

// Sets `last` to a node that has a clear line to the goal, or failing that to the nearest.
static bool explore(Search *search, uint32_t *last) {
    Vec3 goal = search->ray.to;
    search->nodes[search->count++] = (Node){.position = search->ray.from};
    push_open(search, *last = 0);
    while (search->open_count) {
        uint32_t node = pop_open(search);
        Vec3 position = search->nodes[node].position;
        bool clear = flight_clear(search->level, (Ray){position, goal, search->ray.radius});
        if (clear ||
            vec3_distance(position, goal) < vec3_distance(search->nodes[*last].position, goal))
            *last = node;
        if (clear) return true;
        for (int side = 0; side < 6; side++) visit(search, node, side / 2, side % 2 ? 1 : -1);
    }
    return false;
}

// A lattice may miss a doorway, or give out in a maze. A walker's way, flown low, does neither.
static bool follow_ground(Level *level, Ray ray, PointArray *path) {
    NavMesh *mesh =
        level_navmesh(level, (NavSize){ray.radius + 0.1f, 2 * ray.radius + level->limits.climb});
    NavPoint from, to;
    if (!level_footing(level, mesh, ray.from, 100, &from) ||
        !level_footing(level, mesh, ray.to, 100, &to))
        return false;
    float lift = ray.radius + level->limits.climb / 2;
    if (!flight_clear(level, (Ray){vec3_raised(to.position, lift), ray.to, ray.radius}) ||
        !navmesh_path(mesh, from, to, path))
        return false;
    for (uint32_t i = 0; i < path->count; i++) path->items[i].y += lift;
    return true;
}

bool flight_plan(Level *level, Ray ray, PointArray *path) {
    Search *search = heap_alloc(1, sizeof *search);
    search->level = level;
    search->ray = ray;
    search->step = maxf(maxf(1, ray.radius), vec3_distance(ray.from, ray.to) / 24);
    uint32_t last, count = 0;
    bool found = explore(search, &last);
    if (found || !follow_ground(level, ray, path)) {
        for (uint32_t node = last; node; node = search->nodes[node].parent) count++;
        array_resize(NULL, path, count);
        for (uint32_t node = last; node; node = search->nodes[node].parent)
            path->items[--count] = search->nodes[node].position;
    } else {
        found = true;
    }
    free(search);
    if (found) array_push(NULL, path, ray.to);
    return found;
}
