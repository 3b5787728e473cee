// A level as the simulation uses it: its shape, its rays and its navmeshes. None of it is world
// state, so it lives outside the arena.
#pragma once

#include "collide/bvh/bvh.h"
#include "nav/navmesh.h"
#include "sim/level/bake_queue.h"

typedef struct {
    Vec3 sun; // towards it
    Color sunlight, ambient, sky, horizon;
    float fog; // the distance at which things have half faded
} Lighting;

typedef struct {
    Geometry geometry;
    NavLimits limits;
    float gradient; // no walkable slope has more
    Lighting lighting;
    Bvh *bvh;    // what stops movement
    Bvh *opaque; // what stops sight, blows and shots: the same tree, unless the level has clip
    ARRAY(NavMesh *) meshes;
    ARRAY(Door) doors; // as the meshes have them
    BakeQueue *ahead;
    uint32_t foreseen; // the revision of the `Foresight` that filled it
    int threads;
    uint32_t serial; // differs for each level that a world has had
} Level;

extern const NavSize DEFAULT_SIZE;
extern const NavLimits DEFAULT_LIMITS;
extern const Lighting DEFAULT_LIGHTING;

// Takes the geometry, and leaves it empty.
Level *level_create(Geometry *geometry, NavLimits limits, Lighting lighting, int threads);
void level_free(Level *level);

// Takes over the navmeshes of an earlier level, if the two have the same shape.
void level_inherit(Level *level, Level *earlier);

typedef enum {
    DOORS_SAME,
    DOORS_TOGGLED, // some have opened, shut or been locked
    DOORS_RECUT    // no earlier polygon reference is good
} DoorChange;

// The first only says what the second would do.
DoorChange level_compare_doors(const Level *level, DoorList doors);
DoorChange level_set_doors(Level *level, DoorList doors);

// The first link that no walker can leap, counting from 1; or 0.
uint32_t level_blocked_link(const Level *level);

// Each is baked on first need. The second is for a walker with no abilities.
NavMesh *level_navmesh_for(Level *level, NavSize size, NavAbilities abilities);
NavMesh *level_navmesh(Level *level, NavSize size);
bool level_has_navmesh(const Level *level, NavNeed need);

// The first surface under a point, from `above` over it to `below` under it.
bool level_ground(const Level *level, Vec3 position, float above, float below, RayHit *hit);
// Gives a point of a navmesh the height of the floor itself.
Vec3 level_settle(const Level *level, Vec3 position);
// The same for a floor that may be a step up, or `above` if that is more. Fails if there is none.
bool level_find_floor(const Level *level, Vec3 *position, float above);
#define SETTLE_RISE 0.3f

// Where a walker stands when it is "at" a position, which may be beside a wall, a little inside a
// slope, or up to `drop` in the air. Fails for the top of something too narrow to walk on.
bool level_snap_to_navmesh(const Level *level, NavMesh *mesh, Vec3 position, float drop,
                           NavPoint *found);

// Like `navmesh_nearest`, but a point that is a little further wins over one behind a wall.
bool level_nearest(const Level *level, NavMesh *mesh, Vec3 position, float reach, uint32_t island,
                   NavPoint *found);

// Whether the point is inside something solid, judging by the way that the faces round it point.
bool level_encloses(const Level *level, Vec3 point);

// Whether no wall is between two places of the feet. A step is no wall.
bool level_open_between(const Level *level, Segment feet);

// The `drop` for a goal: as high as a jump takes it.
#define GOAL_DROP 2.5f
