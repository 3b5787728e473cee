// Where walkers of one size can stand, and the ways between. Only doors change it. Queries share
// scratch space, so one thread uses it at a time. Heights are within a cell or two of the floor.
#pragma once

#include "base/random.h"
#include "nav/bake.h"
#include "nav/fields.h"
#include "nav/outlines.h"

enum { ANY_ISLAND = 0 };

typedef ARRAY(Vec3) PointArray;

// A link from one island to another.
typedef struct {
    uint32_t from, to;
} Hop;

typedef struct {
    Bake *bake;
    Detour *detour;
    NavSize size;
    NavLimits limits;
    Bounds bounds;
    IndexArray islands; // by polygon: two have the same number if the ground joins them
    Outline *outlines;  // by polygon
    FlowFields *fields; // NULL until a search is shared
    ARRAY(Hop) hops;
    uint32_t origin;      // the island that `reached` is for
    ARRAY(bool) reached;  // by island
    IndexArray found;     // scratch
    IndexArray corridor;  // the result of `navmesh_search`
    uint64_t search_work; // polygons visited so far
} NavMesh;

NavMesh *navmesh_create(const Geometry *geometry, NavSize size, NavLimits limits, int threads);
void navmesh_free(NavMesh *mesh);

// Also shuts the links that `judge` fails. Afterwards no earlier polygon reference is good.
void navmesh_set_doors(NavMesh *mesh, const Geometry *geometry, DoorList doors, LinkJudge *judge,
                       const void *context);

// Any thread may ask for this.
static inline Outline *navmesh_outline(const NavMesh *mesh, PolyRef poly) {
    return &mesh->outlines[detour_poly_index(mesh->detour, poly)];
}

uint32_t navmesh_island(const NavMesh *mesh, PolyRef poly);
// Whether the polygon is on that island, or can be reached from it by links. It needs no search.
bool navmesh_reaches(NavMesh *mesh, uint32_t island, PolyRef poly);

// The nearest point no further than `across` to the side and `up` above or below.
bool navmesh_locate(NavMesh *mesh, Vec3 position, float across, float up, NavPoint *found);

typedef struct {
    uint32_t island;                                 // that it must be reached from
    bool (*passes)(const void *context, Vec3 point); // it may be NULL
    const void *context;
} PointFilter;

// The same, of each polygon's nearest point that passes.
bool navmesh_locate_if(NavMesh *mesh, Vec3 position, float across, float up, PointFilter filter,
                       NavPoint *found);
// The nearest that can be reached from the island.
bool navmesh_nearest(NavMesh *mesh, Vec3 position, float reach, uint32_t island, NavPoint *found);

// Fills `mesh->corridor`. Fails, without a search, if there is no way.
bool navmesh_search(NavMesh *mesh, NavPoint from, NavPoint to);
// The same, for a goal that many are making for: dearer for the first, and nearly free for the
// rest.
bool navmesh_search_shared(NavMesh *mesh, NavPoint from, NavPoint to);
// Replaces `path`, a heap array, with the corners from `from` to `to`, both included.
bool navmesh_path(NavMesh *mesh, NavPoint from, NavPoint to, PointArray *path);
NavRay navmesh_ray(NavMesh *mesh, NavPoint from, Vec3 to);
// Whether a straight walk gets there, over plain ground and fewer than `most` polygons, for which
// `crossed` is room. Any thread may ask.
bool navmesh_in_line(const NavMesh *mesh, NavPoint from, Vec3 to, PolyRef *crossed, int most);

// These give points that can be reached from `center`, and within `radius` of `around`.
bool navmesh_random_point(NavMesh *mesh, NavPoint center, Vec3 around, float radius, Random *random,
                          Vec3 *point);
void navmesh_lattice(NavMesh *mesh, NavPoint center, Vec3 around, float radius, float spacing,
                     PointArray *points);

// The middle of the widest polygon on the largest island. If there is other ground under most of
// that one, it is a roof, and the largest under it is taken. Fails if the mesh is empty.
bool navmesh_roomiest(NavMesh *mesh, Vec3 *point);
