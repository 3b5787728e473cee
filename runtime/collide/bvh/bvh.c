// Walks the tree. The walks are written once, and compiled for each set of tests.
#include "collide/bvh/bvh.h"
#include "collide/bvh/simd.h"

enum { STACK_SIZE = DEEPEST * (LANES - 1) + 1 };

// Further out than this, a ray's products with the slabs would overflow.
#define FURTHEST 1e15f
#define INLINE static inline __attribute__((always_inline))

typedef struct {
    const Ray *ray;
    Line line;
    Slabs slabs;
} Query;

typedef struct {
    float distance, share;
    const Leaf *leaf; // NULL until something is hit
    int lane;
} Nearest;

typedef struct {
    uint32_t child;
    float enter;
} Pending;

INLINE float how_far_out(const Ray *ray) {
    return fabsf(ray->from.x) + fabsf(ray->from.y) + fabsf(ray->from.z) + fabsf(ray->radius);
}

INLINE bool begin(const Bvh *bvh, const Ray *ray, Query *query) {
    Line line = line_of(ray->from, vec3_sub(ray->to, ray->from));
    query->ray = ray;
    query->line = line;
    return bvh->nodes && line.length > 0 && line.length < INFINITY && how_far_out(ray) < FURTHEST;
}

INLINE void prepare_for_boxes(const Bvh *bvh, Query *query) {
    // More than all the rounding in a box's test and a triangle's together.
    float margin = 1e-3f + 1e-6f * (how_far_out(query->ray) + bvh->largest);
    slabs_prepare(&query->slabs, &query->line, maxf(query->ray->radius, 0) + margin);
}

INLINE int take_lane(unsigned *lanes) {
    int lane = __builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

// A sphere is sifted by the box round each triangle.
INLINE unsigned filter_leaf(LaneTests tests, const Query *query, const Leaf *leaf, float reach) {
    if (!tests.swept) return tests.triangles(&query->line, leaf);
    float planes[2][3][LANES], enters[LANES];
    for (int axis = 0; axis < 3; axis++) {
        const float *a = leaf->corners[0][axis], *b = leaf->corners[1][axis],
                    *c = leaf->corners[2][axis];
        for (int lane = 0; lane < LANES; lane++) {
            planes[0][axis][lane] = minf(minf(a[lane], b[lane]), c[lane]);
            planes[1][axis][lane] = maxf(maxf(a[lane], b[lane]), c[lane]);
        }
    }
    return tests.boxes(&query->slabs, (const float(*)[3][LANES])planes, reach, enters);
}

INLINE bool is_spare(const Leaf *leaf, int lane) {
    return lane > 0 && leaf->numbers[lane] == leaf->numbers[0];
}

// Negative for a miss. It takes the whole ray, so that the answer does not depend on earlier hits.
INLINE float distance_to(LaneTests tests, const Query *query, const Leaf *leaf, int lane) {
    Triangle triangle = leaf_triangle(leaf, lane);
    if (!tests.swept) return line_meets(&query->line, &triangle);
    Cast cast = cast_begin(*query->ray);
    return cast_triangle(&cast, &triangle) ? cast.reach : -1;
}

INLINE bool leaf_blocks(LaneTests tests, const Query *query, const Leaf *leaf) {
    unsigned lanes = filter_leaf(tests, query, leaf, 1);
    if (lanes & SURE_HIT) return true;
    while (lanes) {
        int lane = take_lane(&lanes);
        if (is_spare(leaf, lane)) break;
        float distance = distance_to(tests, query, leaf, lane);
        if (distance >= 0 && distance <= query->line.length) return true;
    }
    return false;
}

// A hint is 1 more than a leaf's index.
INLINE bool walk_to_any(LaneTests tests, const Bvh *bvh, const Ray *ray, uint32_t *hint) {
    Query query;
    if (!begin(bvh, ray, &query)) return false;
    if (tests.swept) prepare_for_boxes(bvh, &query);
    if (*hint - 1 < bvh->leaf_count && leaf_blocks(tests, &query, leaf_of(bvh, *hint - 1)))
        return true;
    if (!tests.swept) prepare_for_boxes(bvh, &query);
    uint32_t stack[STACK_SIZE], *top = stack, child = 0;
    for (;;) {
        if (!(child & LEAF_BIT)) {
            const Node *node = &bvh->nodes[child];
            float enters[LANES];
            unsigned lanes = tests.boxes(&query.slabs, node->planes, 1, enters);
            if (lanes) {
                child = node->children[take_lane(&lanes)];
                for (; lanes; child = node->children[take_lane(&lanes)]) *top++ = child;
                continue;
            }
        } else if (leaf_blocks(tests, &query, leaf_of(bvh, child))) {
            *hint = (child & ~LEAF_BIT) + 1;
            return true;
        }
        if (top == stack) break;
        child = *--top;
    }
    *hint = 0;
    return false;
}

INLINE void search_leaf(LaneTests tests, const Query *query, const Leaf *leaf, Nearest *nearest) {
    for (unsigned lanes = filter_leaf(tests, query, leaf, nearest->share) & ~SURE_HIT; lanes;) {
        int lane = take_lane(&lanes);
        if (is_spare(leaf, lane)) break;
        float distance = distance_to(tests, query, leaf, lane);
        if (!(distance >= 0 && distance <= nearest->distance)) continue;
        if (distance < nearest->distance || !nearest->leaf ||
            leaf->numbers[lane] > nearest->leaf->numbers[nearest->lane])
            *nearest = (Nearest){distance, distance / query->line.length, leaf, lane};
    }
}

// Gives the nearest of those lanes' children, and pushes the rest so that the nearer come off
// first.
INLINE uint32_t nearest_child(const Node *node, unsigned lanes, const float enters[LANES],
                              Pending **top) {
    int lane = take_lane(&lanes);
    if (!lanes) return node->children[lane];
    const Pending *first = *top;
    do {
        int other = take_lane(&lanes), swap = (lane ^ other) & -(enters[other] < enters[lane]);
        lane ^= swap;
        other ^= swap;
        Pending *at = (*top)++;
        for (; at > first && at[-1].enter < enters[other]; at--) *at = at[-1];
        *at = (Pending){node->children[other], enters[other]};
    } while (lanes);
    return node->children[lane];
}

INLINE Nearest find_nearest(LaneTests tests, const Bvh *bvh, const Query *query) {
    Nearest nearest = {.distance = query->line.length, .share = 1};
    Pending stack[STACK_SIZE], *top = stack;
    for (uint32_t child = 0;; child = (--top)->child) {
        while (!(child & LEAF_BIT)) {
            const Node *node = &bvh->nodes[child];
            float enters[LANES];
            unsigned lanes = tests.boxes(&query->slabs, node->planes, nearest.share, enters);
            if (!lanes) break;
            child = nearest_child(node, lanes, enters, &top);
        }
        if (child & LEAF_BIT) search_leaf(tests, query, leaf_of(bvh, child), &nearest);
        while (top > stack && top[-1].enter > nearest.share) top--;
        if (top == stack) return nearest;
    }
}

INLINE bool walk_to_first(LaneTests tests, const Bvh *bvh, const Ray *ray, RayHit *hit) {
    Query query;
    if (!begin(bvh, ray, &query)) return false;
    prepare_for_boxes(bvh, &query);
    Nearest nearest = find_nearest(tests, bvh, &query);
    if (!nearest.leaf) return false;
    Triangle triangle = leaf_triangle(nearest.leaf, nearest.lane);
    Cast cast = cast_begin(*ray);
    if (tests.swept) {
        cast_triangle(&cast, &triangle);
    } else {
        cast_stop_at(&cast, &triangle, nearest.distance);
    }
    *hit = cast_hit(&cast);
    return true;
}

// Lines get a walk of their own, in which no register is kept for spheres.
#define WALK(walk, boxes, triangles, result)                                                       \
    (ray->radius > 0 ? walk((LaneTests){boxes, triangles, true}, bvh, ray, result)                 \
                     : walk((LaneTests){boxes, triangles, false}, bvh, ray, result))

__attribute__((flatten, noinline)) static bool plain_any(const Bvh *bvh, const Ray *ray,
                                                         uint32_t *hint) {
    return WALK(walk_to_any, plain_boxes, plain_triangles, hint);
}

__attribute__((flatten, noinline)) static bool plain_first(const Bvh *bvh, const Ray *ray,
                                                           RayHit *hit) {
    return WALK(walk_to_first, plain_boxes, plain_triangles, hit);
}

#ifdef AVX2
AVX2 __attribute__((flatten)) static bool avx2_any(const Bvh *bvh, const Ray *ray, uint32_t *hint) {
    return WALK(walk_to_any, avx2_boxes, avx2_triangles, hint);
}

AVX2 __attribute__((flatten)) static bool avx2_first(const Bvh *bvh, const Ray *ray, RayHit *hit) {
    return WALK(walk_to_first, avx2_boxes, avx2_triangles, hit);
}
#endif

void bvh_use_portable(Bvh *bvh) {
    bvh->portable = true;
}

bool bvh_first_hit(const Bvh *bvh, Ray ray, RayHit *hit) {
#ifdef AVX2
    if (!bvh->portable && has_avx2()) return avx2_first(bvh, &ray, hit);
#endif
    return plain_first(bvh, &ray, hit);
}

bool bvh_still_blocked(const Bvh *bvh, const Ray *ray, uint32_t *hint) {
#ifdef AVX2
    if (!bvh->portable && has_avx2()) return avx2_any(bvh, ray, hint);
#endif
    return plain_any(bvh, ray, hint);
}

bool bvh_blocked(const Bvh *bvh, Ray ray) {
    return bvh_still_blocked(bvh, &ray, &(uint32_t){0});
}

static bool visit_child(const Bvh *bvh, uint32_t child, Bounds bounds, BvhVisitor *visit,
                        void *context) {
    for (int lane = 0; lane < LANES; lane++) {
        if (child & LEAF_BIT) {
            const Leaf *leaf = leaf_of(bvh, child);
            Triangle triangle = leaf_triangle(leaf, lane);
            if (is_spare(leaf, lane) || !bounds_overlap(bounds, triangle_bounds(&triangle)))
                continue;
            if (!visit(context, &triangle)) return false;
        } else {
            const Node *node = &bvh->nodes[child];
            Bounds box = {lane_point(node->planes[0], lane), lane_point(node->planes[1], lane)};
            if (!node->children[lane] || !bounds_overlap(bounds, box)) continue;
            if (!visit_child(bvh, node->children[lane], bounds, visit, context)) return false;
        }
    }
    return true;
}

void bvh_visit(const Bvh *bvh, Bounds bounds, BvhVisitor *visit, void *context) {
    if (bvh->nodes) visit_child(bvh, 0, bounds, visit, context);
}
