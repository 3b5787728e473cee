// What a world is made of. Everything here lives in the arena, except what `Resources` holds.
#pragma once

#include "collide/grid.h"
#include "content/model_cache.h"
#include "content/rig/bone_shapes.h"
#include "nav/crowd/crowd.h"
#include "sim/level/level.h"
#include "sim/state/events.h"
#include "sim/state/input.h"
#include "sim/state/passage.h"
#include "sim/state/visuals.h"
#include "sim/timing/profile.h"
#include "sim/timing/tick_rate.h"

enum { MOST_ACTORS = 120000, MOST_PROJECTILES = 100000, TEAM_NAME_SIZE = 48 };
// No coordinate, speed or size that the simulation accepts is larger.
#define WORLD_REACH 100000.0f

typedef struct {
    Vec3 position, previous, velocity;
    float gravity, impulse, radius, scale;
    float turn_speed; // towards `target`, in degrees a second; 0 if it does not home
    double damage;
    int64_t id, ticks_left;
    ActorRef source;
    Place target;
    bool spares_allies; // it flies through the living of its source's team
    bool turned_back;   // it spares nobody, not even its source
    bool removed;       // it keeps its place until `projectiles_sweep`
    const Model *model;
} Projectile;

// Where a projectile landed. It is kept for a moment, to be drawn.
typedef struct {
    Vec3 position, normal;
    ActorRef victim, source;
    double damage;
    int64_t tick, projectile;
    uint32_t zone;
} Impact;

typedef struct {
    ActorRef actor;
    Light light; // its position is in the actor's space
} CarriedLight;

// Slots, in spawn order.
typedef struct {
    IndexArray noticed;  // the living actors of every team that somebody senses
    IndexArray bodies;   // loose props and characters
    IndexArray animated; // those with an animator
    IndexArray feeling;  // the living that feel touch
    IndexArray platforms, parents;
    bool stale;
} ActorLists;

// How many have lately searched for a way to one polygon.
typedef struct {
    PolyRef poly;
    uint32_t searches;
    int64_t tick; // of the last
} Demand;

// Where a goal stands on a navmesh. All who chase one target ask the same.
typedef struct {
    const NavMesh *mesh; // NULL if nothing has been asked in this tick
    Vec3 goal;
    NavPoint point;
    bool found;
    Ray between;      // from the goal to that point, unless they are one
    uint32_t island;  // 0, or the one that `nearest` is for
    LeapLimits leaps; // likewise
    NavPoint nearest; // for those who cannot get there
} SnappedGoal;

// An actor that someone may be looking for.
typedef struct {
    Vec3 feet, eye;
    ActorRef actor;
    uint32_t team;
    float light; // negative until somebody needs it
} Target;

typedef struct {
    uint32_t count;
    Bins bins;
} TeamTargets;

// What the sight pass works with.
typedef struct {
    ARRAY(Target) targets; // in spawn order
    IndexArray by_slot;    // where in `targets` an actor is, if it is there
    ARRAY(TeamTargets) teams;
    bool is_current; // nobody has walked since they were gathered
    IndexArray candidates, visible;
    ARRAY(IndexArray) news; // by batch: a looker, a count, and that many targets that it sees
} SightScratch;

// All that the pose of an actor's clips depends on.
typedef struct {
    const Model *model;
    uint32_t revision;
    float ago;
    uint8_t layers[2][offsetof(Layer, turns)];
} PoseKey;

// Room to work out a pose in.
typedef struct {
    ARRAY(Transform) nodes, before;
    ARRAY(Affine) played, pose; // from the clips alone, and with what bends it after that
    PoseKey played_for;         // the rays of one blow, and several sockets, ask for the same
    const struct World *world;  // where feet are planted; needed only for an actor that does so
} Poser;

// How the simulation reaches the scripts. It calls them only between passes.
typedef struct {
    void *context;
    void (*think)(void *context);
    void (*strike)(void *context, const Impact *impact);
} WorldHooks;

// What a world uses but need not remember: assets, Bullet and scratch space.
typedef struct {
    Level *level;
    Physics *physics;
    ModelCache models;
    BoneShapeCache bone_shapes;
    GridHitArray grid_hits;
    Crowd crowd;
    ARRAY(uint8_t) deferred; // in spawn order: what a pass on many threads has left for one
    IndexArray busy;         // those who have deferred something
    SnappedGoal snapped_goal;
    SightScratch sight;
    struct LightMeter *light_meter; // NULL until light is first measured
    ThreadPool *pool;
    struct Acoustics *acoustics; // NULL until there is a noise
    Profile *profile;            // NULL unless ticks are being timed
    IndexArray found, chosen, members;
    PointArray points;
    Poser poser;
    int threads;
} Resources;

typedef struct World {
    Arena *arena;
    Resources *resources;
    WorldHooks hooks;
    int64_t tick;
    uint32_t last_id;
    ActorRef player;

    // By slot.
    ARRAY(Actor) actors;
    ARRAY(Motion) motions;
    ARRAY(Awareness) awareness;

    IndexArray order; // slots in spawn order; a removed actor's stays until `actors_sweep`
    IndexArray free_slots;
    uint32_t removed_count;
    ActorLists lists;
    IndexArray ragdolls; // the slots of those that have not settled, oldest first
    Demand demands[256]; // by a hash of the polygon
    Grid *grid, *sight_blockers;
    Grid *obstacles; // solid props and doors, loose or fixed
    Grid *zoned;     // round the poses of actors that have hit zones
    uint32_t sight_blocker_count, door_count, obstacle_count;
    uint32_t most_doors;    // that have been shut at once in this level
    int64_t avoidance_paid; // the work that ticks have paid for, or will, since the level began
    ARRAY(Door) doors;
    bool doors_stale;
    ARRAY(Passage) passages;            // by owner's id
    uint32_t replans_left, next_replan; // after a passage has changed; by spawn order

    ARRAY(Event) events;
    ARRAY(Projectile) projectiles; // by id
    int64_t last_projectile;
    ARRAY(Impact) impacts;
    ARRAY(CarriedLight) lights; // by id
    NoiseLog noises;
    DecalArray decals;
    EffectArray effects;
    Input input;
    char teams[MOST_TEAMS][TEAM_NAME_SIZE];
    uint32_t team_count;
} World;

static inline Level *world_level(const World *world) {
    return world->resources->level;
}

static inline void world_begin_pass(const World *world, TickPass pass) {
    profile_begin(world->resources->profile, pass);
}

static inline void world_queue(World *world, Event event) {
    array_push(world->arena, &world->events, event);
}
