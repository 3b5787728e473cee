// Queries on a baked navmesh with Detour.
#include "nav/recast/detour.h"
#include "nav/recast/state.h"

#include <DetourCommon.h>
#include <DetourNode.h>
#include <DetourPathCorridor.h>

#include <algorithm>

namespace {

const dtPoly &poly_of(const Detour &detour, PolyRef poly) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour.mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    return *shape;
}

Vec3 corner_of(const dtMeshTile &tile, const dtPoly &shape, int corner) {
    const float *v = &tile.verts[size_t(shape.verts[corner % shape.vertCount]) * 3];
    return {v[0], v[1], v[2]};
}

Portal portal_of(const Detour &detour, PolyRef poly, const dtMeshTile &tile, const dtPoly &shape,
                 const dtLink &link) {
    auto at = [&](Vec3 point) { return Portal{link.ref, -1, {point, point}, false}; };
    if (shape.getType() != DT_POLYTYPE_GROUND) return at(corner_of(tile, shape, link.edge));
    Crossing crossing;
    if (detour_link(&detour, link.ref, &crossing))
        return at((crossing.from.poly == poly ? crossing.from : crossing.to).position);
    if (link.edge >= shape.vertCount) return {}; // a link that is shut
    const Vec3 a = corner_of(tile, shape, link.edge), b = corner_of(tile, shape, link.edge + 1);
    if (link.side == 0xff) return {link.ref, link.edge, {a, b}, false};
    return {link.ref,
            link.edge,
            {vec3_lerp(a, b, float(link.bmin) / 255), vec3_lerp(a, b, float(link.bmax) / 255)},
            false};
}

struct Collector : dtPolyQuery {
    IndexArray *found;
    explicit Collector(IndexArray *into) : found(into) {
    }
    void process(const dtMeshTile *, dtPoly **, dtPolyRef *refs, int count) override {
        for (int i = 0; i < count; i++) append_poly(found, refs[i]);
    }
};

} // namespace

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

bool detour_is_ground(const Detour *detour, PolyRef poly) {
    const dtPoly &shape = poly_of(*detour, poly);
    return shape.flags && shape.getType() == DT_POLYTYPE_GROUND;
}

bool detour_is_open(const Detour *detour, PolyRef poly) {
    return poly_of(*detour, poly).flags == POLY_OPEN;
}

bool detour_is_shut(const Detour *detour, PolyRef poly) {
    return poly_of(*detour, poly).flags == 0;
}

bool detour_link(const Detour *detour, PolyRef poly, Crossing *crossing) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    if (shape->getType() != DT_POLYTYPE_OFFMESH_CONNECTION || !shape->flags) return false;
    const dtOffMeshConnection *connection = detour->mesh.getOffMeshConnectionByRef(poly);
    *crossing = {connection->userId, {}, {}, (connection->flags & DT_OFFMESH_CON_BIDIR) != 0};
    for (unsigned link = shape->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
        const dtLink &to_ground = tile->links[link];
        NavPoint &end = to_ground.edge == 0 ? crossing->from : crossing->to;
        if (detour_is_ground(detour, to_ground.ref)) end.poly = to_ground.ref;
        dtVcopy(floats(end.position), &tile->verts[size_t(shape->verts[to_ground.edge]) * 3]);
    }
    return crossing->from.poly && crossing->to.poly;
}

int detour_neighbours(const Detour *detour, PolyRef poly, PolyRef *found, int most) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    int count = 0;
    for (unsigned link = shape->firstLink; link != DT_NULL_LINK && count < most;
         link = tile->links[link].next) {
        if (detour_is_ground(detour, tile->links[link].ref)) found[count++] = tile->links[link].ref;
    }
    return count;
}

int detour_portals(const Detour *detour, PolyRef poly, Portal *found, int most) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    int count = 0;
    for (unsigned link = shape->firstLink; link != DT_NULL_LINK && shape->flags && count < most;
         link = tile->links[link].next) {
        found[count] = portal_of(*detour, poly, *tile, *shape, tile->links[link]);
        const unsigned flags = found[count].to ? poly_of(*detour, found[count].to).flags : 0;
        found[count].gated = flags == POLY_GATED;
        count += flags != 0;
    }
    return count;
}

int detour_seams(const Detour *detour, PolyRef poly, Portal *found, int most) {
    const dtMeshTile *tile = nullptr;
    const dtPoly *shape = nullptr;
    detour->mesh.getTileAndPolyByRefUnsafe(poly, &tile, &shape);
    if (shape->getType() != DT_POLYTYPE_GROUND) return 0;
    int count = 0;
    for (unsigned at = shape->firstLink; at != DT_NULL_LINK && count < most;
         at = tile->links[at].next) {
        const dtLink &link = tile->links[at];
        if (poly_of(*detour, link.ref).getType() != DT_POLYTYPE_GROUND) continue;
        Segment span = {corner_of(*tile, *shape, link.edge),
                        corner_of(*tile, *shape, link.edge + 1)};
        if (link.side != 0xff && (link.bmin > 0 || link.bmax < 255))
            span = {vec3_lerp(span.from, span.to, float(link.bmin) * (1 / 255.0f)),
                    vec3_lerp(span.from, span.to, float(link.bmax) * (1 / 255.0f))};
        found[count++] = {link.ref, link.edge, span, false};
    }
    return count;
}

float detour_cost(const Detour *detour, PolyRef poly) {
    return detour->filter.getAreaCost(poly_of(*detour, poly).getArea());
}

void detour_polys_in(const Detour *detour, Bounds bounds, IndexArray *found) {
    const Vec3 center = bounds_center(bounds), half = vec3_sub(bounds.max, center);
    Collector collector(found);
    detour->query.queryPolygons(floats(center), floats(half), &detour->open_only, &collector);
}

Vec3 detour_closest(const Detour *detour, PolyRef poly, Vec3 position) {
    Vec3 closest = position;
    detour->query.closestPointOnPoly(poly, floats(position), floats(closest), nullptr);
    return closest;
}

Vec3 detour_clamp(const Detour *detour, PolyRef poly, Vec3 position) {
    Vec3 clamped = position;
    detour->query.closestPointOnPolyBoundary(poly, floats(position), floats(clamped));
    return clamped;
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
    detour->query.moveAlongSurface(from.poly, floats(from.position), floats(to), &detour->open_only,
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
    NavRay ray = {hit.t < 1,
                  false,
                  minf(hit.t, 1),
                  {},
                  hit.pathCount ? crossed[hit.pathCount - 1] : from.poly};
    dtVcopy(floats(ray.normal), hit.hitNormal);
    for (int i = 0; detour->has_costs && i < hit.pathCount; i++) {
        ray.costly =
            ray.costly || detour->filter.getAreaCost(poly_of(*detour, crossed[i]).getArea()) > 1;
    }
    return ray;
}

int detour_merge(Merge merge, PolyRef *corridor, int length, const Trail *trail) {
    auto *splice = merge == MERGE_START_MOVED ? dtMergeCorridorStartMoved
                   : merge == MERGE_END_MOVED ? dtMergeCorridorEndMoved
                                              : dtMergeCorridorStartShortcut;
    return splice(corridor, length, length + trail->count, trail->polys, trail->count);
}
