// Where walkers of one size and set of abilities can stand, and the ways between. Only doors change
// it. Queries share scratch space, so one thread uses it at a time. Heights are within a cell or
// two of the floor.
#pragma once

#include "base/random.h"
#include "nav/abilities.h"
#include "nav/bake.h"
#include "nav/fields.h"
#include "nav/funnel.h"
#include "nav/itinerary.h"
#include "nav/outlines.h"

enum { ANY_ISLAND = 0 };

typedef ARRAY(Vec3) PointArray;

// A link from one island to another.
typedef struct {
    uint32_t from, to;
} Hop;

// A link that is travelled on a lift.
typedef struct {
    Segment ends;
    uint32_t lift; // as in its `Door`s
} Ride;

typedef ARRAY(Ride) RideArray;

typedef struct {
    Bake *bake; // the mesh of this size that has no abilities owns it
    Detour *detour;
    uint64_t baked;    // the revision of the bake that `detour` was assembled from
    uint64_t revision; // it changes whenever the polygons are numbered afresh
    NavSize size;
    NavAbilities abilities;
    uint32_t level_links; // the rides are numbered after these
    RideArray rides;
    bool all_open; // nothing has been shut since it was assembled
    NavLimits limits;
    Bounds bounds;
    IndexArray islands; // by polygon: two have the same number if the ground joins them
    Outline *outlines;  // by polygon
    FunnelTable *funnel;
    FlowFields *fields;   // NULL until a search is shared
    LeapTable *leaps;     // NULL unless it is for those who find their own
    Itinerary *itinerary; // likewise
    ARRAY(Hop) hops;
    IndexArray marks; // by island, a hash of its polygons; the first is of all the ground and links
    uint32_t origin;  // the island that `reached` is for
    ARRAY(bool) reached;  // by island
    IndexArray found;     // scratch
    IndexArray corridor;  // the result of `navmesh_search`
    uint64_t search_work; // polygons visited so far
} NavMesh;

NavMesh *navmesh_create(const Geometry *geometry, NavSize size, NavLimits limits, int threads);
// The same, but it takes a finished bake.
NavMesh *navmesh_of_bake(Bake *bake, const Geometry *geometry, NavSize size, NavLimits limits);
// One that shares the tiles of `plain`, and must not be used once that is freed.
NavMesh *navmesh_variant(const NavMesh *plain, const Geometry *geometry, NavAbilities abilities);
void navmesh_free(NavMesh *mesh);

// These two may assemble it afresh. Then `revision` has changed, no earlier polygon reference is
// good, and it is unfit for searches until `navmesh_shut_doors` has been called for all of it.
void navmesh_cut_doors(NavMesh *mesh, const Geometry *geometry, DoorList doors);
// Takes over the array.
void navmesh_set_rides(NavMesh *mesh, const Geometry *geometry, RideArray rides);

// Takes over the leaps. Call it before any door is shut.
void navmesh_set_leaps(NavMesh *mesh, FoundLeaps found);
// Says whose searches and questions of reach come next.
void navmesh_limit_leaps(NavMesh *mesh, LeapLimits limits);

// Opens and shuts the doors in a region, and shuts the links there that `judge` fails.
void navmesh_shut_doors(NavMesh *mesh, DoorList doors, Bounds region, LinkJudge *judge,
                        const void *context);

// The lift that a link is a ride on, or 0.
static inline uint32_t navmesh_link_owner(const NavMesh *mesh, uint32_t link) {
    uint32_t index = link - 1 - mesh->level_links;
    return link > mesh->level_links && index < mesh->rides.count ? mesh->rides.items[index].lift
                                                                 : 0;
}

// Any thread may ask for this.
static inline Outline *navmesh_outline(const NavMesh *mesh, PolyRef poly) {
    return &mesh->outlines[detour_poly_index(mesh->detour, poly)];
}

uint32_t navmesh_island(const NavMesh *mesh, PolyRef poly);
// Whether the polygon is on that island, or can be reached from it by links and leaps. It needs no
// search.
bool navmesh_reaches(NavMesh *mesh, uint32_t island, PolyRef poly);

// It changes when a door changes where one can go from the polygon, or how.
uint32_t navmesh_fingerprint(const NavMesh *mesh, PolyRef poly);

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

// The found leaps on the best way, as `itinerary_plan` gives them. NULL if there are none.
const IndexArray *navmesh_choose_leaps(NavMesh *mesh, NavPoint from, NavPoint to);

// Fills `mesh->corridor`, and makes no found leap. Fails, without a search, if there is no way.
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
