// What the C++ files that assemble and query a navmesh share.
#pragma once

#include "nav/recast/types.h"

#include <DetourNavMeshQuery.h>

#include <vector>

// A polygon has one of these flags, or none if it is shut.
enum : unsigned short { POLY_OPEN = 1, POLY_GATED = 2 };

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;             // for planning
    dtQueryFilter open_only;          // for standing and stepping
    std::vector<uint32_t> first_poly; // by tile
    std::vector<PolyRef> polys, links;
    BakeSettings settings{};
    bool has_costs = false, opens_doors = false;
};

inline const float *floats(const Vec3 &v) {
    return reinterpret_cast<const float *>(&v);
}

inline float *floats(Vec3 &v) {
    return reinterpret_cast<float *>(&v);
}

inline void append_poly(IndexArray *array, PolyRef poly) {
    if (array->count == array->capacity) {
        array->items = static_cast<uint32_t *>(
            array_grow(nullptr, array->items, &array->capacity, array->count + 1, sizeof poly));
    }
    array->items[array->count++] = poly;
}
