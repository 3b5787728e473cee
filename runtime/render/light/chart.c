#include "render/light/chart.h"

Vec3 chart_place(const Chart *chart, Vec3 point) {
    return (Vec3){vec3_axis(point, chart->u_axis) / chart->texel - chart->u,
                  vec3_axis(point, chart->v_axis) / chart->texel - chart->v, 0};
}

Facet chart_facet(const Chart *chart, Triangle triangle, const Vec3 normals[3]) {
    Facet facet = {.triangle = triangle,
                   .normals = {normals[0], normals[1], normals[2]},
                   .front = vec3_normalized(triangle_normal(&triangle))};
    if (!chart->width) return facet;
    facet.flat[0] = chart_place(chart, triangle.a);
    facet.flat[1] = chart_place(chart, triangle.b);
    facet.flat[2] = chart_place(chart, triangle.c);
    return facet;
}

static Vec3 mixed(Vec3 a, Vec3 b, Vec3 c, Vec3 weights) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a, weights.x), b, weights.y), c, weights.z);
}

static bool weights_at(const Vec3 flat[3], float x, float y, Vec3 *weights) {
    float area = vec3_cross(vec3_sub(flat[1], flat[0]), vec3_sub(flat[2], flat[0])).z, parts[3];
    for (int i = 0; i < 3; i++) {
        Vec3 from = flat[(i + 1) % 3], edge = vec3_sub(flat[(i + 2) % 3], from);
        parts[i] = (edge.x * (y - from.y) - edge.y * (x - from.x)) / area;
        if (!(parts[i] * fabsf(area) > -1.01f * (fabsf(edge.x) + fabsf(edge.y)))) return false;
    }
    *weights = (Vec3){parts[0], parts[1], parts[2]};
    return true;
}

bool facet_texel(const Facet *facet, const Bvh *solid, int x, int y, Spot *spot) {
    Vec3 weights;
    if (!weights_at(facet->flat, (float)x, (float)y, &weights)) return false;
    const Triangle *t = &facet->triangle;
    Vec3 within = vec3_max(weights, (Vec3){0.002f, 0.002f, 0.002f});
    within = vec3_scale(within, 1 / (within.x + within.y + within.z));
    Vec3 point = vec3_add_scaled(vec3_add_scaled(t->a, vec3_sub(t->b, t->a), weights.y),
                                 vec3_sub(t->c, t->a), weights.z);
    point = vec3_add_scaled(point, facet->front, SURFACE_LIFT);
    // Beyond the triangle's edge there may be a wall.
    if (minf(weights.x, minf(weights.y, weights.z)) < 0.002f) {
        Vec3 inside = vec3_add_scaled(mixed(t->a, t->b, t->c, within), facet->front, SURFACE_LIFT);
        Vec3 past = vec3_add_scaled(point, vec3_normalized(vec3_sub(point, inside)), 0.01f);
        if (bvh_blocked(solid, (Ray){inside, past, 0})) point = inside;
    }
    Vec3 normal = mixed(facet->normals[0], facet->normals[1], facet->normals[2], within);
    *spot = (Spot){point, vec3_normalized(normal)};
    return true;
}

static Vec3 middle_of(const Triangle *t) {
    return vec3_scale(vec3_add(vec3_add(t->a, t->b), t->c), 1.0f / 3);
}

Spot facet_corner(const Facet *facet, int corner) {
    const Triangle *t = &facet->triangle;
    Vec3 point = corner == 0 ? t->a : corner == 1 ? t->b : t->c;
    point = vec3_add(point, vec3_limited(vec3_sub(middle_of(t), point), SURFACE_LIFT));
    return (Spot){vec3_add_scaled(point, facet->front, SURFACE_LIFT), facet->normals[corner]};
}

Spot facet_middle(const Facet *facet, int corner) {
    return (Spot){vec3_add_scaled(middle_of(&facet->triangle), facet->front, SURFACE_LIFT),
                  facet->normals[corner]};
}
