// Recast and Detour behind C functions. This layer translates, and decides nothing.
#pragma once

#include "nav/recast/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Recast's area numbers. 1 and up are the level's costs, and neighbouring doors differ.
enum { FIRST_DOOR_AREA = 32, DOOR_AREAS = 31 };

// Release `data` with `free`. A tile with nothing walkable has none.
typedef struct {
    void *data;
    uint32_t size;
} NavTile;

// `triangles` are those that touch the tile or its border. Any thread may call it.
bool recast_bake_tile(const BakeSettings *settings, int x, int z, TriangleList triangles,
                      const Geometry *geometry, DoorList doors, NavTile *tile);

// Only one thread at a time may search, slide or change it. Any number may ask the rest.
typedef struct Detour Detour;

// Copies the tiles, and adds the level's links. NULL if their polygons do not fit Detour's
// references.
Detour *detour_create(const BakeSettings *settings, const NavTile *tiles, uint32_t count,
                      const Geometry *geometry);
void detour_free(Detour *detour);

// Polygons are numbered from 0 without gaps.
uint32_t detour_poly_count(const Detour *detour);
uint32_t detour_poly_index(const Detour *detour, PolyRef poly);
PolyRef detour_poly_at(const Detour *detour, uint32_t index);
int detour_poly_corners(const Detour *detour, PolyRef poly, Vec3 corners[POLY_CORNERS]);

// Whether walkers may plan to walk on it: it is not a link, and not behind a door that bars them.
bool detour_is_ground(const Detour *detour, PolyRef poly);
// Whether they may stand on it now.
bool detour_is_open(const Detour *detour, PolyRef poly);
// Whether it is ground or a link that they may not even plan to use.
bool detour_is_shut(const Detour *detour, PolyRef poly);
// From now on, the polygons under a shut door that can be opened are *gated*: searches and rays go
// through them, but no step does.
void detour_allow_doors(Detour *detour);
// Of one tile's polygons, shuts those under shut doors and opens all others. Appends those that
// this changed to a heap array.
void detour_set_doors(Detour *detour, int x, int z, DoorList doors, IndexArray *changed);

typedef struct {
    uint32_t number; // 1 more than its index in the level
    NavPoint from, to;
    bool both_ways;
} Crossing;

// Fails if the polygon is not an open link, or an end of it is not on open ground.
bool detour_link(const Detour *detour, PolyRef poly, Crossing *crossing);

// Whether a walker can make the leap.
typedef bool LinkJudge(const void *context, const Crossing *crossing);
// Of the links that cross a region, seen from above, opens those that pass and shuts the rest.
void detour_set_links(Detour *detour, Bounds region, LinkJudge *judge, const void *context);

// Only those that are ground.
int detour_neighbours(const Detour *detour, PolyRef poly, PolyRef *found, int most);

// A way out of a polygon.
typedef struct {
    PolyRef to;
    int edge;     // from this corner to the next; negative if either polygon is a link
    Segment span; // of no length at a link
    bool gated;
} Portal;

// Those that are open, links included.
int detour_portals(const Detour *detour, PolyRef poly, Portal *found, int most);
// Those to other ground, open or shut, with the very ends that `detour_corners` turns at.
int detour_seams(const Detour *detour, PolyRef poly, Portal *found, int most);
// What a metre across it counts as.
float detour_cost(const Detour *detour, PolyRef poly);

// Appends the open polygons whose bounds overlap `bounds` to a heap array.
void detour_polys_in(const Detour *detour, Bounds bounds, IndexArray *found);
Vec3 detour_closest(const Detour *detour, PolyRef poly, Vec3 position);
// The position itself if it is over the polygon, and else the nearest point of its edges.
Vec3 detour_clamp(const Detour *detour, PolyRef poly, Vec3 position);
// The nearest ground, open or shut, at about that height and within `reach` to the side; or none.
NavPoint detour_locate_any(const Detour *detour, Vec3 position, float reach);

// The corridor's length, or 0 if the search ended short of `to`. Adds the nodes it opened to
// `work`.
int detour_search(Detour *detour, NavPoint from, NavPoint to, PolyRef *corridor, int most,
                  uint64_t *work);

// The shortest line through a corridor, `from` included. `polys` may be NULL.
int detour_corners(const Detour *detour, Segment ends, const PolyRef *corridor, int length,
                   Vec3 *corners, PolyRef *polys, int most);

// The polygons that a short move crossed, in order.
typedef struct {
    PolyRef polys[64];
    int count;
} Trail;

// Moves towards `to`, sliding along edges. The result's height is not the surface's.
NavPoint detour_slide(const Detour *detour, NavPoint from, Vec3 to, Trail *trail);

typedef struct {
    bool blocked;
    bool costly;    // it crossed an area with a cost, so it may not be the best way
    float fraction; // of the way that was clear
    Vec3 normal;
    PolyRef last;
} NavRay;

// Goes straight, seen from above, and lists the polygons crossed.
NavRay detour_ray(const Detour *detour, NavPoint from, Vec3 to, PolyRef *crossed, int *count,
                  int most);

typedef enum { MERGE_START_MOVED, MERGE_END_MOVED, MERGE_SHORTCUT } Merge;

// Splices a trail into a corridor that has room for both, and returns its new length.
int detour_merge(Merge merge, PolyRef *corridor, int length, const Trail *trail);

#ifdef __cplusplus
}
#endif
