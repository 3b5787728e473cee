#include "content/geometry.h"

#include "base/hash.h"

#define RAMP_FOOT 0.2f

void geometry_add_box(Geometry *geometry, Bounds box, Color color) {
    model_add_box(&geometry->model, box, color);
    float x = bounds_center(box).x;
    Solid solid = {{x, box.max.y, box.min.z}, {x, box.max.y, box.max.z}, box.max.x - x, box.min.y};
    array_push(NULL, &geometry->solids, solid);
}

void geometry_add_ramp(Geometry *geometry, Vec3 from, Vec3 to, float width, Color color) {
    Solid solid = {from, to, width / 2, minf(from.y, to.y) - RAMP_FOOT};
    Vec3 along = vec3_normalized(vec3_flat(vec3_sub(to, from))), corners[8];
    for (int i = 0; i < 8; i++) {
        float side = i & 1 ? solid.half_width : -solid.half_width;
        corners[i] = vec3_add_scaled(i & 4 ? to : from, vec3_of(along.z, 0, -along.x), side);
        if (!(i & 2)) corners[i].y = solid.bottom;
    }
    model_add_block(&geometry->model, corners, color);
    array_push(NULL, &geometry->solids, solid);
}

bool geometry_add_area(Geometry *geometry, Bounds bounds, float cost) {
    uint32_t index = 0;
    while (index < geometry->cost_count && geometry->costs[index] != cost) index++;
    if (index == MOST_COSTS) return false;
    if (index == geometry->cost_count) geometry->costs[geometry->cost_count++] = cost;
    array_push(NULL, &geometry->areas, (CostlyArea){bounds, index});
    return true;
}

void geometry_finish(Geometry *geometry) {
    const Model *model = &geometry->model;
    geometry->bounds = bounds_empty();
    for (uint32_t i = 0; i + 2 < model->indices.count; i += 3) {
        const uint32_t *at = model->indices.items + i;
        const Vertex *vertices = model->vertices.items;
        Triangle triangle = {vertices[at[0]].position, vertices[at[1]].position,
                             vertices[at[2]].position};
        if (vec3_length(triangle_normal(&triangle)) < 1e-10f) continue;
        array_push(NULL, &geometry->triangles, triangle);
        geometry->bounds = bounds_union(geometry->bounds, triangle_bounds(&triangle));
    }
    geometry->hash = hash_bytes(HASH_START, geometry->triangles.items,
                                geometry->triangles.count * sizeof(Triangle));
    geometry->hash =
        hash_bytes(geometry->hash, geometry->solids.items, geometry->solids.count * sizeof(Solid));
    geometry->hash = hash_bytes(geometry->hash, geometry->areas.items,
                                geometry->areas.count * sizeof(CostlyArea));
    geometry->hash =
        hash_bytes(geometry->hash, geometry->links.items, geometry->links.count * sizeof(Link));
    geometry->hash = hash_value(geometry->hash, geometry->costs);
}

void geometry_free(Geometry *geometry) {
    model_free(&geometry->model);
    array_free(NULL, &geometry->solids);
    array_free(NULL, &geometry->areas);
    array_free(NULL, &geometry->links);
    array_free(NULL, &geometry->triangles);
}
