// Finds ground whether it is open or shut, which Detour's own queries cannot.
#include "nav/recast/detour.h"
#include "nav/recast/state.h"

namespace {

// A polygon's corners do not bound the bumps between them.
constexpr float BUMPS = 1, MESH_ERROR = 0.6f;

Bounds bounds_of_poly(const dtMeshTile &tile, const dtPoly &shape) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < shape.vertCount; i++) {
        const float *corner = &tile.verts[size_t(shape.verts[i]) * 3];
        bounds = bounds_with(bounds, {corner[0], corner[1], corner[2]});
    }
    return bounds;
}

void search_tile(const Detour &detour, const dtMeshTile &tile, Vec3 position, float &nearest,
                 NavPoint &best) {
    const Bounds box = bounds_around(position, {nearest, BUMPS + MESH_ERROR, nearest});
    for (int i = 0; i < tile.header->polyCount; i++) {
        if (!bounds_overlap(box, bounds_of_poly(tile, tile.polys[i]))) continue;
        const PolyRef poly = detour.mesh.getPolyRefBase(&tile) | i;
        const Vec3 point = detour_closest(&detour, poly, position);
        const float distance = vec3_flat_distance(point, position);
        if (distance >= nearest || fabsf(point.y - position.y) > MESH_ERROR) continue;
        nearest = distance;
        best = {poly, point};
    }
}

} // namespace

NavPoint detour_locate_any(const Detour *detour, Vec3 position, float reach) {
    const Bounds box = bounds_grown({position, position}, reach);
    int low_x = 0, low_z = 0, high_x = 0, high_z = 0;
    detour->mesh.calcTileLoc(floats(box.min), &low_x, &low_z);
    detour->mesh.calcTileLoc(floats(box.max), &high_x, &high_z);
    NavPoint best{};
    for (int z = low_z; z <= high_z; z++) {
        for (int x = low_x; x <= high_x; x++) {
            const dtMeshTile *tile = detour->mesh.getTileAt(x, z, 0);
            if (tile) search_tile(*detour, *tile, position, reach, best);
        }
    }
    return best;
}
