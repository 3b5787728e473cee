// Bakes one tile of a navmesh with Recast.
#include "nav/recast/detour.h"
#include "nav/recast/storeys.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace {

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Bake {
    const BakeSettings &settings;
    int height, climb; // in cells
    rcContext context{false};
    Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    Owned<rcCompactHeightfield> open{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    Owned<rcContourSet> contours{nullptr, rcFreeContourSet};
    Owned<rcPolyMesh> mesh{nullptr, rcFreePolyMesh};
    Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

// How many cells a slope of this gradient can rise from one cell to the next.
int rise_of(const BakeSettings &s, float gradient) {
    return int(minf(ceilf(gradient * s.cell / s.cell_height), RC_WALKABLE_AREA - 1));
}

// Until `part_at_steps`, the area of walkable ground is 1 more than its rise.
std::vector<unsigned char> mark_slopes(const BakeSettings &s, TriangleList triangles) {
    std::vector<unsigned char> areas(triangles.count, RC_NULL_AREA);
    const float least = cosf(radians(s.slope));
    for (uint32_t i = 0; i < triangles.count; i++) {
        const Vec3 normal = vec3_normalized(triangle_normal(&triangles.items[i]));
        if (normal.y > least) areas[i] = 1 + rise_of(s, vec3_length(vec3_flat(normal)) / normal.y);
    }
    return areas;
}

// To Recast a slope is a flight of steps, so it was told to join all that the steepest could rise.
// This parts what is a real step, and higher than `climb`.
void part_at_steps(rcCompactHeightfield &open, int climb) {
    for (int cell = 0; open.walkableClimb > climb && cell < open.width * open.height; cell++) {
        const rcCompactCell &column = open.cells[cell];
        for (unsigned i = column.index; i < unsigned(column.index + column.count); i++) {
            for (int direction = 0; direction < 4; direction++) {
                const int other = span_beside(open, cell, i, direction);
                if (other >= 0 && std::abs(open.spans[other].y - open.spans[i].y) >
                                      std::max({climb, open.areas[i] - 1, open.areas[other] - 1}))
                    rcSetCon(open.spans[i], direction, RC_NOT_CONNECTED);
            }
        }
    }
    std::fill_n(open.areas, open.spanCount, RC_WALKABLE_AREA);
}

bool find_open_space(Bake &bake) {
    rcContext *c = &bake.context;
    const int rise = rise_of(bake.settings, tanf(radians(bake.settings.slope)));
    const int joined = std::max(bake.climb, rise);
    rcFilterLowHangingWalkableObstacles(c, bake.climb, *bake.solid);
    // It compares the cells on either side of one. On a stair those can be two steps apart.
    rcFilterLedgeSpans(c, bake.height, std::max(bake.climb, 4 * rise), *bake.solid);
    rcFilterWalkableLowHeightSpans(c, bake.height, *bake.solid);
    // From here on Recast counts headroom in 8 bits. The filter has seen to a giant's.
    const int headroom = std::min(bake.height, 255 - joined);
    if (!rcBuildCompactHeightfield(c, headroom, joined, *bake.solid, *bake.open)) return false;
    part_at_steps(*bake.open, bake.climb);
    return true;
}

bool rasterize(Bake &bake, int x, int z, TriangleList triangles) {
    const BakeSettings &s = bake.settings;
    const int cells = s.tile_cells + 2 * s.border_cells, count = int(triangles.count);
    const float low[3] = {s.bounds.min.x + float(x * s.tile_cells - s.border_cells) * s.cell,
                          s.bounds.min.y,
                          s.bounds.min.z + float(z * s.tile_cells - s.border_cells) * s.cell};
    const float high[3] = {low[0] + float(cells) * s.cell, s.bounds.max.y,
                           low[2] + float(cells) * s.cell};
    const auto *vertices = reinterpret_cast<const float *>(triangles.items);
    const std::vector<unsigned char> areas = mark_slopes(s, triangles);
    rcContext *c = &bake.context;
    return rcCreateHeightfield(c, *bake.solid, cells, cells, low, high, s.cell, s.cell_height) &&
           rcRasterizeTriangles(c, vertices, areas.data(), count, *bake.solid, bake.climb);
}

// Those in the cells that a box overlaps, seen from above, each with the middle of its floor.
template <class Visit> void visit_spans(const rcCompactHeightfield &open, Bounds box, Visit visit) {
    auto cell = [&](float at, int axis) {
        return int(clampf((at - open.bmin[axis]) / open.cs, -1, float(open.width)));
    };
    const int last_x = std::min(cell(box.max.x, 0), open.width - 1),
              last_z = std::min(cell(box.max.z, 2), open.height - 1);
    for (int z = std::max(cell(box.min.z, 2), 0); z <= last_z; z++) {
        for (int x = std::max(cell(box.min.x, 0), 0); x <= last_x; x++) {
            const rcCompactCell &column = open.cells[x + z * open.width];
            for (unsigned i = column.index; i < unsigned(column.index + column.count); i++) {
                visit(i, Vec3{open.bmin[0] + (float(x) + 0.5f) * open.cs,
                              open.bmin[1] + float(open.spans[i].y) * open.ch,
                              open.bmin[2] + (float(z) + 0.5f) * open.cs});
            }
        }
    }
}

// Recast sees only surfaces, so it takes the floor inside a tall box for a room.
void fill_solid(rcCompactHeightfield &open, const Solid &solid, float headroom) {
    const Vec3 span = vec3_sub(solid.to, solid.from), along = vec3_normalized(vec3_flat(span));
    const float length = vec3_length(vec3_flat(span));
    visit_spans(open, solid_outline(&solid), [&](unsigned i, Vec3 place) {
        const float dx = place.x - solid.from.x, dz = place.z - solid.from.z;
        const float t = (dx * along.x + dz * along.z) / length;
        if (t < 0 || t > 1 || fabsf(dx * along.z - dz * along.x) > solid.half_width) return;
        if (place.y > solid.bottom - headroom && place.y < solid.from.y + span.y * t - headroom)
            open.areas[i] = RC_NULL_AREA;
    });
}

// Where doors overlap, each combination has an area, so no polygon lies partly under a door.
void mark_door(Bake &bake, const Footprint &door, int &marked) {
    const BakeSettings &s = bake.settings;
    rcCompactHeightfield &open = *bake.open;
    const Bounds reach = footprint_reach(&door, s.radius, s.height);
    unsigned char becomes[RC_WALKABLE_AREA + 1] = {};
    visit_spans(open, reach, [&](unsigned span, Vec3 place) {
        unsigned char &area = open.areas[span];
        if (area == RC_NULL_AREA || place.y < reach.min.y || place.y > reach.max.y ||
            !footprint_covers(&door, place, s.radius + s.cell / 2))
            return;
        if (!becomes[area]) becomes[area] = FIRST_DOOR_AREA + marked++ % DOOR_AREAS;
        area = becomes[area];
    });
}

void mark_areas(Bake &bake, const Geometry &geometry, DoorList doors) {
    for (uint32_t i = 0; i < geometry.areas.count; i++) {
        const CostlyArea &area = geometry.areas.items[i];
        const float low[] = {area.bounds.min.x, area.bounds.min.y - 0.2f, area.bounds.min.z},
                    high[] = {area.bounds.max.x, area.bounds.max.y + 0.2f, area.bounds.max.z};
        rcMarkBoxArea(&bake.context, low, high, 1 + area.cost, *bake.open);
    }
    int marked = 0;
    for (uint32_t i = 0; i < doors.count; i++) mark_door(bake, doors.items[i].footprint, marked);
}

// The walkable span that joins this one from the cell before it in x or z, or NULL.
const rcCompactSpan *ground_before(const rcCompactHeightfield &open, int cell, unsigned span,
                                   bool in_z) {
    const int other = span_beside(open, cell, span, in_z ? 3 : 0);
    return other < 0 || open.areas[other] == RC_NULL_AREA ? nullptr : &open.spans[other];
}

// Whether all the ground is of one area, and no part of it slopes or steps. Nor may a row have as
// many stretches of ground as cells: rcBuildLayerRegions would write past the end of its list.
bool is_plain(const rcCompactHeightfield &open) {
    for (int cell = 0, stretches = 0; cell < open.width * open.height; cell++) {
        const rcCompactCell &column = open.cells[cell];
        if (cell % open.width == 0) stretches = 0;
        for (unsigned i = column.index; i < unsigned(column.index + column.count); i++) {
            if (open.areas[i] == RC_NULL_AREA) continue;
            const rcCompactSpan *left = ground_before(open, cell, i, false),
                                *behind = ground_before(open, cell, i, true);
            stretches += !left;
            if (open.areas[i] != RC_WALKABLE_AREA || stretches + 1 >= open.width ||
                (left && left->y != open.spans[i].y) || (behind && behind->y != open.spans[i].y))
                return false;
        }
    }
    return true;
}

// Twice the area seen from above, in cells. It is negative for a hole.
template <class Corner> int area_of(int count, Corner corner) {
    int area = 0;
    for (int i = 0, last = count - 1; i < count; last = i++)
        area += corner(i)[0] * corner(last)[2] - corner(last)[0] * corner(i)[2];
    return area;
}

// Whether the polygons are level, and cover just what the contours enclose. Recast sometimes fails
// to join a hole to its outline, or to cut up the result, and carries on.
bool is_sound_and_level(const rcContourSet &contours, const rcPolyMesh &mesh) {
    int uncovered = 0;
    for (int i = 0; i < contours.nconts; i++) {
        const rcContour &contour = contours.conts[i];
        const int area = area_of(contour.nverts, [&](int k) { return contour.verts + k * 4; });
        if (area < 0) return false;
        uncovered += area;
    }
    for (int i = 0; i < mesh.npolys; i++) {
        const unsigned short *poly = mesh.polys + i * 2 * mesh.nvp;
        const int count = int(std::find(poly, poly + mesh.nvp, RC_MESH_NULL_IDX) - poly);
        auto corner = [&](int k) { return mesh.verts + poly[k] * 3; };
        for (int k = 1; k < count; k++) {
            if (corner(k)[1] != corner(0)[1]) return false;
        }
        uncovered -= std::abs(area_of(count, corner));
    }
    return uncovered == 0;
}

bool trace_regions(Bake &bake) {
    const float edge_error = 0.9f; // in cells
    rcContext *c = &bake.context;
    bake.contours.reset(rcAllocContourSet());
    bake.mesh.reset(rcAllocPolyMesh());
    if (!rcBuildContours(c, *bake.open, edge_error, int(12 / bake.settings.cell), *bake.contours))
        return false;
    storeys_fit_borders(*bake.contours, bake.settings.seam / bake.settings.cell_height);
    return bake.contours->nconts == 0 ||
           rcBuildPolyMesh(c, *bake.contours, POLY_CORNERS, *bake.mesh);
}

bool build_polygons(Bake &bake, const Geometry &geometry, DoorList doors) {
    const BakeSettings &s = bake.settings;
    rcContext *c = &bake.context;
    const int radius = std::max(1, int(lroundf(s.radius / s.cell)));
    const int smallest_region = 4, merged_region = 400;
    if (!rcErodeWalkableArea(c, radius, *bake.open)) return false;
    mark_areas(bake, geometry, doors);
    // Plain ground needs neither the watershed nor detailed heights, which are half of a bake.
    // Layers will not do for the rest: Recast 1.5 lets them run over from one area into another.
    if (is_plain(*bake.open) &&
        rcBuildLayerRegions(c, *bake.open, s.border_cells, smallest_region) &&
        trace_regions(bake) && is_sound_and_level(*bake.contours, *bake.mesh))
        return true;
    if (!rcBuildDistanceField(c, *bake.open) ||
        !rcBuildRegions(c, *bake.open, s.border_cells, smallest_region, merged_region))
        return false;
    storeys_split_regions(*bake.open);
    return trace_regions(bake) && (bake.contours->nconts == 0 ||
                                   rcBuildPolyMeshDetail(c, *bake.mesh, *bake.open,
                                                         maxf(6 * s.cell, 1), 0.15f, *bake.detail));
}

bool pack(const Bake &bake, int x, int z, NavTile *tile) {
    const rcPolyMesh &mesh = *bake.mesh;
    const rcPolyMeshDetail &detail = *bake.detail;
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams p{};
    p.verts = mesh.verts, p.vertCount = mesh.nverts, p.nvp = mesh.nvp;
    p.polys = mesh.polys, p.polyCount = mesh.npolys;
    p.polyAreas = mesh.areas, p.polyFlags = mesh.flags;
    p.detailMeshes = detail.meshes;
    p.detailVerts = detail.verts, p.detailVertsCount = detail.nverts;
    p.detailTris = detail.tris, p.detailTriCount = detail.ntris;
    p.walkableHeight = bake.settings.height, p.walkableRadius = bake.settings.radius;
    // Detour joins the edges of two tiles if they come within twice this.
    p.walkableClimb = bake.settings.seam + bake.settings.cell_height / 2;
    p.tileX = x, p.tileY = z, p.cs = mesh.cs, p.ch = mesh.ch;
    p.buildBvTree = true;
    rcVcopy(p.bmin, mesh.bmin);
    rcVcopy(p.bmax, mesh.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&p, &data, &size)) return false;
    *tile = {data, uint32_t(size)}; // Detour's allocator is malloc
    return true;
}

} // namespace

bool recast_bake_tile(const BakeSettings *settings, int x, int z, TriangleList triangles,
                      const Geometry *geometry, DoorList doors, NavTile *tile) {
    *tile = {};
    if (triangles.count == 0) return true;
    Bake bake{*settings, int(ceilf(settings->height / settings->cell_height - 0.01f)),
              int(floorf(settings->climb / settings->cell_height + 0.01f))};
    if (!rasterize(bake, x, z, triangles) || !find_open_space(bake)) return false;
    for (uint32_t i = 0; i < geometry->solids.count; i++) {
        fill_solid(*bake.open, geometry->solids.items[i], 0.8f * settings->height);
    }
    if (!build_polygons(bake, *geometry, doors)) return false;
    return bake.contours->nconts == 0 || bake.mesh->npolys == 0 || pack(bake, x, z, tile);
}
