// Puts baked tiles together as a navmesh of Detour's, and opens and shuts its doors and links.
//
// Detour would look for a link's start in one tile only, and for its end in that tile's neighbours.
// So links are kept in tiles of their own, beside the level, and are joined to the ground here.
#include "nav/recast/detour.h"
#include "nav/recast/state.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>

namespace {

constexpr unsigned REFERENCE_BITS = 22, MOST_NODES = 65535, FEWEST_POLYS = 16;
constexpr float DOOR_COST = 2;

using TilePlace = std::pair<int, int>;

// How far to the side of the mesh a link's end may be.
float link_reach(const BakeSettings &settings) {
    return 1.5f * settings.radius + 0.6f;
}

// By tile: how many links could end there.
std::map<TilePlace, int> count_ends(const Detour &detour, const Geometry &geometry) {
    std::map<TilePlace, int> counts;
    for (uint32_t i = 0; i < 2 * geometry.links.count; i++) {
        const Link &link = geometry.links.items[i / 2];
        const Vec3 end = i % 2 ? link.to : link.from;
        const Bounds box = bounds_grown({end, end}, link_reach(detour.settings));
        TilePlace low, high;
        detour.mesh.calcTileLoc(floats(box.min), &low.first, &low.second);
        detour.mesh.calcTileLoc(floats(box.max), &high.first, &high.second);
        for (int z = low.second; z <= high.second; z++) {
            for (int x = low.first; x <= high.first; x++) counts[{x, z}]++;
        }
    }
    return counts;
}

// Copies it, with room for `spare` more of Detour's links, which follow its polygons.
const dtMeshTile *add_tile(Detour &detour, const NavTile &tile, int spare) {
    const auto *header = static_cast<const dtMeshHeader *>(tile.data);
    const size_t room = spare * sizeof(dtLink), before = sizeof *header +
                                                         header->vertCount * sizeof(Vec3) +
                                                         header->polyCount * sizeof(dtPoly);
    auto *data = static_cast<unsigned char *>(dtAlloc(tile.size + room, DT_ALLOC_PERM));
    if (!data) return nullptr;
    memcpy(data, tile.data, before);
    memcpy(data + before + room, static_cast<const char *>(tile.data) + before, tile.size - before);
    reinterpret_cast<dtMeshHeader *>(data)->maxLinkCount += spare;
    dtTileRef added = 0;
    if (dtStatusFailed(
            detour.mesh.addTile(data, int(tile.size + room), DT_TILE_FREE_DATA, 0, &added))) {
        dtFree(data);
        return nullptr;
    }
    const dtMeshTile *placed = detour.mesh.getTileByRef(added);
    detour.first_poly[detour.mesh.decodePolyIdTile(added)] = uint32_t(detour.polys.size());
    for (int i = 0; i < placed->header->polyCount; i++)
        detour.polys.push_back(detour.mesh.getPolyRefBase(placed) | i);
    return placed;
}

// No polygon if there is no ground near it.
NavPoint find_end(const Detour &detour, Vec3 end) {
    const float across = link_reach(detour.settings), up = maxf(detour.settings.climb, 1);
    IndexArray near{};
    detour_polys_in(&detour, bounds_around(end, {across, up + 1, across}), &near);
    NavPoint best{};
    for (uint32_t i = 0; i < near.count; i++) {
        const Vec3 point = detour_closest(&detour, near.items[i], end);
        if (vec3_flat_distance(point, end) < across && fabsf(point.y - end.y) <= up &&
            (!best.poly || vec3_distance(point, end) < vec3_distance(best.position, end)))
            best = {near.items[i], point};
    }
    array_release(nullptr, near.items, near.capacity * sizeof *near.items);
    return best;
}

// `edge` is the end of the link that leads there, or 0xff from the ground.
void join(Detour &detour, PolyRef from, PolyRef to, unsigned char edge) {
    const dtMeshTile *found = nullptr;
    const dtPoly *shape = nullptr;
    detour.mesh.getTileAndPolyByRefUnsafe(from, &found, &shape);
    auto *tile = const_cast<dtMeshTile *>(found);
    const unsigned index = tile->linksFreeList;
    if (index == DT_NULL_LINK) return;
    tile->linksFreeList = tile->links[index].next;
    tile->links[index] = {to, shape->firstLink, edge, 0xff, 0, 0};
    const_cast<dtPoly *>(shape)->firstLink = index;
}

// A tile must have a polygon, so the first is a shut speck. The rest are the links, unjoined.
NavTile make_link_tile(const Crossing *links, int count, int number) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 0},
                         speck[] = {0, 1, 2, 0xffff, 0xffff, 0xffff};
    const std::vector<float> zeros(6 * size_t(count));
    const std::vector<unsigned short> shut(count);
    const std::vector<unsigned char> areas(count, FIRST_DOOR_AREA + DOOR_AREAS);
    std::vector<unsigned char> directions(count);
    std::vector<unsigned> numbers(count);
    for (int i = 0; i < count; i++)
        directions[i] = links[i].both_ways, numbers[i] = links[i].number;
    dtNavMeshCreateParams p{};
    p.verts = corners, p.vertCount = 3, p.nvp = 3;
    p.polys = speck, p.polyCount = 1, p.polyAreas = areas.data(), p.polyFlags = shut.data();
    p.offMeshConVerts = p.offMeshConRad = zeros.data();
    p.offMeshConFlags = shut.data(), p.offMeshConAreas = areas.data();
    p.offMeshConDir = directions.data(), p.offMeshConUserID = numbers.data();
    p.offMeshConCount = count;
    p.tileX = p.tileY = -2 - 2 * number;
    p.cs = p.ch = p.walkableClimb = 1;
    dtVset(p.bmin, -1, -1, -1);
    dtVset(p.bmax, 1, 1, 1);
    unsigned char *data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&p, &data, &size);
    return {data, uint32_t(size)};
}

bool add_link_tile(Detour &detour, const Crossing *links, int count, int number) {
    const NavTile made = make_link_tile(links, count, number);
    const dtMeshTile *tile = made.data ? add_tile(detour, made, 2 * count) : nullptr;
    free(made.data);
    for (int i = 0; tile && i < count; i++) {
        const Crossing &link = links[i];
        const PolyRef poly = detour.mesh.getPolyRefBase(tile) | (i + 1);
        dtPoly &shape = tile->polys[i + 1];
        shape.firstLink = DT_NULL_LINK;
        shape.flags = 1;
        dtVcopy(&tile->verts[3 * size_t(shape.verts[0])], floats(link.from.position));
        dtVcopy(&tile->verts[3 * size_t(shape.verts[1])], floats(link.to.position));
        join(detour, poly, link.from.poly, 0);
        join(detour, poly, link.to.poly, 1);
        join(detour, link.from.poly, poly, 0xff);
        if (link.both_ways) join(detour, link.to.poly, poly, 0xff);
        detour.links.push_back(poly);
    }
    return tile != nullptr;
}

bool add_links(Detour &detour, const Geometry &geometry, size_t each_tile) {
    std::vector<Crossing> links;
    for (uint32_t i = 0; i < geometry.links.count; i++) {
        const Link &link = geometry.links.items[i];
        const NavPoint from = find_end(detour, link.from), to = find_end(detour, link.to);
        if (from.poly && to.poly && from.poly != to.poly)
            links.push_back({i + 1, from, to, link.both_ways != 0});
    }
    for (size_t first = 0; first < links.size(); first += each_tile) {
        const int count = int(std::min(each_tile, links.size() - first));
        if (!add_link_tile(detour, &links[first], count, int(first / each_tile))) return false;
    }
    return true;
}

bool start_mesh(Detour &detour, const NavTile *tiles, uint32_t count, unsigned links) {
    unsigned used = 0, most_polys = FEWEST_POLYS, all_polys = 2 * links;
    for (uint32_t i = 0; i < count; i++) {
        if (tiles[i].size == 0) continue;
        const unsigned polys = static_cast<const dtMeshHeader *>(tiles[i].data)->polyCount;
        used++, all_polys += polys;
        most_polys = std::max(most_polys, polys);
    }
    dtNavMeshParams params{};
    dtVcopy(params.orig, floats(detour.settings.bounds.min));
    params.tileWidth = params.tileHeight = float(detour.settings.tile_cells) * detour.settings.cell;
    params.maxPolys = int(dtNextPow2(most_polys));
    used += (links + params.maxPolys - 2) / (params.maxPolys - 1);
    params.maxTiles = int(dtNextPow2(std::max(used, 2U)));
    if (dtIlog2(params.maxTiles) + dtIlog2(params.maxPolys) > REFERENCE_BITS) return false;
    detour.first_poly.resize(params.maxTiles);
    const int nodes = int(std::min(MOST_NODES, 4 * all_polys + 256));
    return !dtStatusFailed(detour.mesh.init(&params)) &&
           !dtStatusFailed(detour.query.init(&detour.mesh, nodes));
}

bool is_under(const Footprint &door, Vec3 point, const BakeSettings &s) {
    return footprint_covers(&door, point, s.radius + 2 * s.cell) &&
           bounds_overlap(bounds_grown(footprint_reach(&door, s.radius, s.height), 0.2f),
                          {point, point});
}

unsigned short flags_at(const Detour &detour, Vec3 point, DoorList doors) {
    unsigned short flags = POLY_OPEN;
    for (const Door *door = doors.items; door < doors.items + doors.count; door++) {
        if (!door->shut || !is_under(door->footprint, point, detour.settings)) continue;
        if (!detour.opens_doors || door->kind != DOOR_OPENABLE) return 0;
        flags = POLY_GATED;
    }
    return flags;
}

bool link_crosses(const Detour &detour, PolyRef poly, Bounds region) {
    Vec3 ends[POLY_CORNERS];
    detour_poly_corners(&detour, poly, ends);
    Bounds span = bounds_with(bounds_of(ends[0], ends[0]), ends[1]);
    span.min.y = -INFINITY, span.max.y = INFINITY;
    return bounds_overlap(span, region);
}

} // namespace

Detour *detour_create(const BakeSettings *settings, const NavTile *tiles, uint32_t count,
                      const Geometry *geometry) {
    auto detour = std::make_unique<Detour>();
    detour->settings = *settings;
    detour->open_only.setIncludeFlags(POLY_OPEN);
    detour->has_costs = geometry->cost_count > 0;
    for (uint32_t i = 0; i < geometry->cost_count; i++)
        detour->filter.setAreaCost(int(i) + 1, geometry->costs[i]);
    if (!start_mesh(*detour, tiles, count, geometry->links.count)) return nullptr;
    const std::map<TilePlace, int> ends = count_ends(*detour, *geometry);
    for (uint32_t i = 0; i < count; i++) {
        if (tiles[i].size == 0) continue;
        const auto *header = static_cast<const dtMeshHeader *>(tiles[i].data);
        const auto found = ends.find({header->x, header->y});
        if (!add_tile(*detour, tiles[i], found == ends.end() ? 0 : found->second)) return nullptr;
    }
    if (!add_links(*detour, *geometry, detour->mesh.getParams()->maxPolys - 1)) return nullptr;
    return detour.release();
}

void detour_free(Detour *detour) {
    delete detour;
}

// With a cost, a way that only passes a door keeps out of its polygons.
void detour_allow_doors(Detour *detour) {
    detour->opens_doors = detour->has_costs = true;
    for (int i = 0; i < DOOR_AREAS; i++) detour->filter.setAreaCost(FIRST_DOOR_AREA + i, DOOR_COST);
}

void detour_set_doors(Detour *detour, int x, int z, DoorList doors, IndexArray *changed) {
    const dtMeshTile *tile = detour->mesh.getTileAt(x, z, 0);
    for (int i = 0; tile && i < tile->header->polyCount; i++) {
        const int door_area = tile->polys[i].getArea() - FIRST_DOOR_AREA;
        if (door_area < 0 || door_area >= DOOR_AREAS) continue;
        const PolyRef poly = detour->mesh.getPolyRefBase(tile) | i;
        Vec3 corners[POLY_CORNERS], middle{};
        const int count = detour_poly_corners(detour, poly, corners);
        for (int k = 0; k < count; k++)
            middle = vec3_add_scaled(middle, corners[k], 1 / float(count));
        const unsigned short flags = flags_at(*detour, middle, doors);
        if (tile->polys[i].flags != flags) append_poly(changed, poly);
        tile->polys[i].flags = flags;
    }
}

void detour_set_links(Detour *detour, Bounds region, LinkJudge *judge, const void *context) {
    for (const PolyRef poly : detour->links) {
        if (!link_crosses(*detour, poly, region)) continue;
        Crossing crossing;
        detour->mesh.setPolyFlags(poly, POLY_OPEN);
        if (!detour_link(detour, poly, &crossing) || !judge(context, &crossing))
            detour->mesh.setPolyFlags(poly, 0);
    }
}
