// Queries on a baked navmesh with Detour.
#include "nav/detour.h"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <DetourPathCorridor.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<uint32_t> first_poly; // by tile
    std::vector<PolyRef> polys;
};

namespace {

constexpr unsigned REFERENCE_BITS = 22, MOST_NODES = 65535;

const float *floats(const Vec3 &v) {
    return reinterpret_cast<const float *>(&v);
}
float *floats(Vec3 &v) {
    return reinterpret_cast<float *>(&v);
}

bool add_tile(Detour &detour, const NavTile &tile) {
    auto *data = static_cast<unsigned char *>(dtAlloc(tile.size, DT_ALLOC_PERM));
    if (!data) return false;
    memcpy(data, tile.data, tile.size);
    dtTileRef added = 0;
    if (dtStatusFailed(detour.mesh.addTile(data, int(tile.size), DT_TILE_FREE_DATA, 0, &added))) {
        dtFree(data);
        return false;
    }
    const dtMeshTile *placed = detour.mesh.getTileByRef(added);
    detour.first_poly[detour.mesh.decodePolyIdTile(added)] = uint32_t(detour.polys.size());
    for (int i = 0; i < placed->header->polyCount; i++)
        detour.polys.push_back(detour.mesh.getPolyRefBase(placed) | i);
    return true;
}

struct Collector : dtPolyQuery {
    IndexArray *found;
    explicit Collector(IndexArray *into) : found(into) {
    }
    void process(const dtMeshTile *, dtPoly **, dtPolyRef *refs, int count) override {
        if (count == 0) return;
        if (found->count + count > found->capacity) {
            found->items = static_cast<uint32_t *>(array_grow(
                nullptr, found->items, &found->capacity, found->count + count, sizeof(PolyRef)));
        }
        std::copy_n(refs, count, found->items + found->count);
        found->count += count;
    }
};

} // namespace

Detour *detour_create(const BakeSettings *settings, const NavTile *tiles, uint32_t count) {
    unsigned used = 0, most_polys = 1, all_polys = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (tiles[i].size == 0) continue;
        const unsigned polys = static_cast<const dtMeshHeader *>(tiles[i].data)->polyCount;
        used++, all_polys += polys;
        most_polys = std::max(most_polys, polys);
    }
    dtNavMeshParams params{};
    dtVcopy(params.orig, floats(settings->bounds.min));
    params.tileWidth = params.tileHeight = float(settings->tile_cells) * settings->cell;
    params.maxTiles = int(dtNextPow2(std::max(used, 2U)));
    params.maxPolys = int(dtNextPow2(std::max(most_polys, 2U)));
    if (dtIlog2(params.maxTiles) + dtIlog2(params.maxPolys) > REFERENCE_BITS) return nullptr;
    auto detour = std::make_unique<Detour>();
    detour->first_poly.resize(params.maxTiles);
    const int nodes = int(std::min(MOST_NODES, 4 * all_polys + 256));
    if (dtStatusFailed(detour->mesh.init(&params)) ||
        dtStatusFailed(detour->query.init(&detour->mesh, nodes)))
        return nullptr;
    for (uint32_t i = 0; i < count; i++) {
        if (tiles[i].size && !add_tile(*detour, tiles[i])) return nullptr;
    }
    return detour.release();
}

void detour_free(Detour *detour) {
    delete detour;
}

uint32_t detour_poly_count(const Detour *detour) {
    return uint32_t(detour->polys.size());
}

uint32_t detour_poly_index(const Detour *detour, PolyRef poly) {
    return detour->first_poly[detour->mesh.decodePolyIdTile(poly)] +
           detour->mesh.decodePolyIdPoly(poly);
}

PolyRef detour_poly_at(const Detour *detour, uint32_t index) {
    return detour->polys[index];
}

int detour_poly_corners(const Detour *detour, PolyRef poly, Vec3 corners[POLY_CORNERS]) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    for (int i = 0; i < shape->vertCount; i++)
        dtVcopy(floats(corners[i]), &tile->verts[size_t(shape->verts[i]) * 3]);
    return shape->vertCount;
}

int detour_neighbours(const Detour *detour, PolyRef poly, PolyRef *found, int most) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    int count = 0;
    for (unsigned link = shape->firstLink; link != DT_NULL_LINK && count < most;
         link = tile->links[link].next) {
        found[count++] = tile->links[link].ref;
    }
    return count;
}

void detour_polys_in(const Detour *detour, Bounds bounds, IndexArray *found) {
    const Vec3 center = bounds_center(bounds), half = vec3_sub(bounds.max, center);
    Collector collector(found);
    detour->query.queryPolygons(floats(center), floats(half), &detour->filter, &collector);
}

Vec3 detour_closest(const Detour *detour, PolyRef poly, Vec3 position) {
    Vec3 closest = position;
    detour->query.closestPointOnPoly(poly, floats(position), floats(closest), nullptr);
    return closest;
}

int detour_search(Detour *detour, NavPoint from, NavPoint to, PolyRef *corridor, int most,
                  uint64_t *work) {
    int length = 0;
    detour->query.findPath(from.poly, to.poly, floats(from.position), floats(to.position),
                           &detour->filter, corridor, &length, most);
    if (from.poly != to.poly) *work += detour->query.getNodePool()->getNodeCount();
    // A search that ran out of nodes still reports success; only its end tells.
    return length > 0 && corridor[length - 1] == to.poly ? length : 0;
}

int detour_corners(const Detour *detour, Segment ends, const PolyRef *corridor, int length,
                   Vec3 *corners, PolyRef *polys, int most) {
    int count = 0;
    detour->query.findStraightPath(floats(ends.from), floats(ends.to), corridor, length,
                                   floats(*corners), nullptr, polys, &count, most);
    return count;
}

NavPoint detour_slide(const Detour *detour, NavPoint from, Vec3 to, Trail *trail) {
    NavPoint reached = from;
    trail->count = 0;
    detour->query.moveAlongSurface(from.poly, floats(from.position), floats(to), &detour->filter,
                                   floats(reached.position), trail->polys, &trail->count,
                                   COUNT_OF(trail->polys));
    if (trail->count > 0) reached.poly = trail->polys[trail->count - 1];
    return reached;
}

NavRay detour_ray(const Detour *detour, NavPoint from, Vec3 to, PolyRef *crossed, int *count,
                  int most) {
    dtRaycastHit hit{};
    hit.path = crossed;
    hit.maxPath = most;
    detour->query.raycast(from.poly, floats(from.position), floats(to), &detour->filter, 0, &hit);
    *count = hit.pathCount;
    NavRay ray = {
        hit.t < 1, minf(hit.t, 1), {}, hit.pathCount ? crossed[hit.pathCount - 1] : from.poly};
    dtVcopy(floats(ray.normal), hit.hitNormal);
    return ray;
}

int detour_merge(Merge merge, PolyRef *corridor, int length, const Trail *trail) {
    auto *splice = merge == MERGE_START_MOVED ? dtMergeCorridorStartMoved
                   : merge == MERGE_END_MOVED ? dtMergeCorridorEndMoved
                                              : dtMergeCorridorStartShortcut;
    return splice(corridor, length, length + trail->count, trail->polys, trail->count);
}
