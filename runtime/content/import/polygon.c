#include "content/import/polygon.h"

#include "base/heap.h"

#include <stdlib.h>

typedef struct {
    const Vertex *corners;
    Vec3 normal;
} Outline;

static Vec3 normal_of(const Vertex *corners, uint32_t count) {
    Vec3 sum = {0};
    for (uint32_t i = 2; i < count; i++) {
        Triangle slice = {corners[0].position, corners[i - 1].position, corners[i].position};
        sum = vec3_add(sum, triangle_normal(&slice));
    }
    return vec3_normalized(sum);
}

// Positive if the way from `a` through `b` to `c` bends left.
static float bend(const Outline *outline, uint32_t a, uint32_t b, uint32_t c) {
    const Vertex *at = outline->corners;
    Triangle triangle = {at[a].position, at[b].position, at[c].position};
    return vec3_dot(triangle_normal(&triangle), outline->normal);
}

// A corner that doubles one of the ear's own does not count: a hole is joined on by such corners.
static bool is_ear(const Outline *outline, const uint32_t *next, uint32_t a) {
    uint32_t b = next[a], c = next[b];
    if (bend(outline, a, b, c) < 0) return false;
    const Vertex *at = outline->corners;
    for (uint32_t p = next[c]; p != a; p = next[p]) {
        Vec3 point = at[p].position;
        if (vec3_equal(point, at[a].position) || vec3_equal(point, at[b].position) ||
            vec3_equal(point, at[c].position))
            continue;
        if (bend(outline, a, b, p) >= 0 && bend(outline, b, c, p) >= 0 &&
            bend(outline, c, a, p) >= 0)
            return false;
    }
    return true;
}

static void add_triangle(Model *model, uint32_t base, uint32_t a, uint32_t b, uint32_t c) {
    array_push(NULL, &model->indices, base + a);
    array_push(NULL, &model->indices, base + b);
    array_push(NULL, &model->indices, base + c);
}

// An outline that crosses itself may have no ear, and then loses any corner.
static bool clip_ears(Import *import, const Outline *outline, uint32_t base, uint32_t count) {
    uint32_t *next = heap_alloc(count, sizeof *next);
    for (uint32_t i = 0; i < count; i++) next[i] = (i + 1) % count;
    uint32_t at = 0, misses = 0;
    while (count >= 3 && import_spend(import, 4 * (uint64_t)count)) {
        if (misses < count && !is_ear(outline, next, at)) {
            misses++;
        } else {
            add_triangle(import->model, base, at, next[at], next[next[at]]);
            next[at] = next[next[at]];
            misses = 0;
            count--;
        }
        at = next[at];
    }
    free(next);
    return count < 3;
}

// Whether every triangle from the first corner faces the front, as in any convex polygon.
static bool is_fan(const Outline *outline, uint32_t count) {
    for (uint32_t i = 2; i < count; i++) {
        if (bend(outline, 0, i - 1, i) < 0) return false;
    }
    return true;
}

bool import_polygon(Import *import, const Vertex *corners, uint32_t count) {
    if (count < 3) return true;
    if (!import_room(import, count, count - 2)) return false;
    Model *model = import->model;
    Outline outline = {corners, normal_of(corners, count)};
    uint32_t base = model->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        Vertex vertex = corners[i];
        if (vec3_is_zero(vertex.normal)) vertex.normal = outline.normal;
        array_push(NULL, &model->vertices, vertex);
    }
    if (!is_fan(&outline, count)) return clip_ears(import, &outline, base, count);
    for (uint32_t i = 2; i < count; i++) add_triangle(model, base, 0, i - 1, i);
    return true;
}
