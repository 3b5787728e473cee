#include "collide/bvh.h"

#include "base/heap.h"

#include <stdlib.h>

// Below DEEPEST_SPLIT the tree is halved by count, so it is never deeper than STACK_SIZE.
enum { BINS = 16, LEAF_SIZE = 2, LARGEST_LEAF = 8, DEEPEST_SPLIT = 48, STACK_SIZE = 96 };

// Boxes are grown a little, so that rounding cannot cull a triangle that lies in one's face.
#define PADDING 1e-3f

typedef struct {
    Bounds bounds;
    uint32_t first; // a leaf's first triangle, or the first of two children
    uint32_t count; // 0 unless it is a leaf
} Node;

struct Bvh {
    Triangle *triangles;
    ARRAY(Node) nodes;
};

typedef struct {
    int axis, bin; // triangles in bins up to this one go left
    float low, scale;
    float cost;
} Split;

static float half_area(Bounds b) {
    Vec3 size = vec3_sub(b.max, b.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static int bin_of(const Split *split, Bounds bounds) {
    float at = (vec3_axis(bounds_center(bounds), split->axis) - split->low) * split->scale;
    return (int)clampf(at, 0, BINS - 1);
}

// Improves `best` by the surface area heuristic.
static void try_axis(const Triangle *triangles, uint32_t count, Split split, Split *best) {
    Bounds bins[BINS], left = bounds_empty(), right = bounds_empty();
    uint32_t counts[BINS] = {0}, on_left = 0, on_right = 0;
    float right_costs[BINS];
    for (int i = 0; i < BINS; i++) bins[i] = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        Bounds bounds = triangle_bounds(&triangles[i]);
        int bin = bin_of(&split, bounds);
        bins[bin] = bounds_union(bins[bin], bounds);
        counts[bin]++;
    }
    for (int i = BINS - 1; i > 0; i--) {
        right = bounds_union(right, bins[i]);
        on_right += counts[i];
        right_costs[i] = on_right ? half_area(right) * (float)on_right : INFINITY;
    }
    for (split.bin = 0; split.bin < BINS - 1; split.bin++) {
        left = bounds_union(left, bins[split.bin]);
        on_left += counts[split.bin];
        split.cost =
            on_left ? half_area(left) * (float)on_left + right_costs[split.bin + 1] : INFINITY;
        if (split.cost < best->cost) *best = split;
    }
}

static Split best_split(const Triangle *triangles, uint32_t count, Bounds centers) {
    Split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        float low = vec3_axis(centers.min, axis), size = vec3_axis(centers.max, axis) - low;
        if (size > 1e-6f) try_axis(triangles, count, (Split){axis, 0, low, BINS / size, 0}, &best);
    }
    return best;
}

static uint32_t partition(Triangle *triangles, uint32_t count, const Split *split) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(split, triangle_bounds(&triangles[i])) > split->bin) continue;
        Triangle swapped = triangles[left];
        triangles[left++] = triangles[i];
        triangles[i] = swapped;
    }
    return left;
}

static void build_node(Bvh *bvh, uint32_t index, uint32_t first, uint32_t count, int depth) {
    Triangle *triangles = bvh->triangles + first;
    Bounds bounds = bounds_empty(), centers = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        Bounds one = triangle_bounds(&triangles[i]);
        bounds = bounds_union(bounds, one);
        centers = bounds_with(centers, bounds_center(one));
    }
    bvh->nodes.items[index] = (Node){bounds_grown(bounds, PADDING), first, count};
    if (count <= LEAF_SIZE) return;
    Split split = best_split(triangles, count, centers);
    if (count <= LARGEST_LEAF && split.cost >= half_area(bounds) * (float)(count - 1)) return;
    uint32_t left = split.cost < INFINITY && depth < DEEPEST_SPLIT
                        ? partition(triangles, count, &split)
                        : count / 2;
    uint32_t children = bvh->nodes.count;
    array_resize(NULL, &bvh->nodes, children + 2);
    bvh->nodes.items[index].first = children;
    bvh->nodes.items[index].count = 0;
    build_node(bvh, children, first, left, depth + 1);
    build_node(bvh, children + 1, first + left, count - left, depth + 1);
}

Bvh *bvh_build(TriangleList triangles) {
    Bvh *bvh = heap_alloc(1, sizeof *bvh);
    bvh->triangles = heap_copy(triangles.items, triangles.count * sizeof(Triangle));
    if (triangles.count == 0) return bvh;
    array_resize(NULL, &bvh->nodes, 1);
    build_node(bvh, 0, 0, triangles.count, 0);
    return bvh;
}

void bvh_free(Bvh *bvh) {
    if (!bvh) return;
    array_free(NULL, &bvh->nodes);
    free(bvh->triangles);
    free(bvh);
}

// The ray as the box test wants it: the origin is shifted by the radius either way.
typedef struct {
    Vec3 to_min, to_max, inverse;
} Slabs;

static float safe_inverse(float value) {
    return 1 / (fabsf(value) > 1e-20f ? value : 1e-20f);
}

// Where the ray enters the box, or infinity.
static inline float enter(const Slabs *s, const Bounds *b, float reach) {
    float x0 = (b->min.x - s->to_min.x) * s->inverse.x,
          x1 = (b->max.x - s->to_max.x) * s->inverse.x;
    float y0 = (b->min.y - s->to_min.y) * s->inverse.y,
          y1 = (b->max.y - s->to_max.y) * s->inverse.y;
    float z0 = (b->min.z - s->to_min.z) * s->inverse.z,
          z1 = (b->max.z - s->to_max.z) * s->inverse.z;
    float near = maxf(maxf(minf(x0, x1), minf(y0, y1)), maxf(minf(z0, z1), 0));
    float far = minf(minf(maxf(x0, x1), maxf(y0, y1)), minf(maxf(z0, z1), reach));
    return near <= far ? near : INFINITY;
}

static bool traverse(const Bvh *bvh, Cast *cast, bool any_will_do) {
    if (bvh->nodes.count == 0 || cast->reach == 0) return false;
    Bounds origin = bounds_grown(bounds_of(cast->origin, cast->origin), cast->radius);
    Vec3 d = cast->direction;
    Slabs slabs = {
        origin.max, origin.min, {safe_inverse(d.x), safe_inverse(d.y), safe_inverse(d.z)}};
    const Node *stack[STACK_SIZE], *node = bvh->nodes.items;
    int depth = 0;
    bool hit = false;
    for (;;) {
        if (node->count == 0) {
            const Node *pair = bvh->nodes.items + node->first;
            float first = enter(&slabs, &pair[0].bounds, cast->reach);
            float second = enter(&slabs, &pair[1].bounds, cast->reach);
            if (maxf(first, second) < INFINITY) stack[depth++] = pair + (first <= second);
            node = pair + (first > second);
            if (minf(first, second) < INFINITY) continue;
        } else {
            for (uint32_t i = 0; i < node->count; i++)
                hit |= cast_triangle(cast, &bvh->triangles[node->first + i]);
        }
        if (depth == 0 || (hit && any_will_do)) return hit;
        node = stack[--depth];
    }
}

bool bvh_first_hit(const Bvh *bvh, Ray ray, RayHit *hit) {
    Cast cast = cast_begin(ray);
    if (!traverse(bvh, &cast, false)) return false;
    *hit = cast_hit(&cast);
    return true;
}

bool bvh_blocked(const Bvh *bvh, Ray ray) {
    Cast cast = cast_begin(ray);
    return traverse(bvh, &cast, true);
}
