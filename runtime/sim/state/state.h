// What a world is made of. Everything here lives in the arena, except what `Resources` holds.
#pragma once

#include "collide/grid.h"
#include "content/model_cache.h"
#include "nav/crowd/crowd.h"
#include "nav/route.h"
#include "physics/physics.h"
#include "sim/state/arcs.h"
#include "sim/state/input.h"
#include "sim/state/level.h"
#include "sim/state/profile.h"

enum {
    TICK_RATE = 60,
    MOST_ACTORS = 120000,
    MOST_PROJECTILES = 100000,
    MOST_TEAMS = 256,
    TEAM_NAME_SIZE = 48
};
enum { PLAYER_TEAM = 0 };
#define TICK_SECONDS (1.0f / TICK_RATE)
// No coordinate, speed or size that the simulation accepts is larger.
#define WORLD_REACH 100000.0f
#define FASTEST_ACTOR 200.0f

// Ids are never reused, so a reference outlives its actor safely. An id of 0 is nobody.
typedef struct {
    uint32_t slot, id;
} ActorRef;

// An actor, or a point if there is none.
typedef struct {
    ActorRef actor;
    Vec3 point;
} Place;

typedef struct {
    uint64_t bits[MOST_TEAMS / 64];
} TeamSet;

typedef enum {
    MOVEMENT_WALK,
    MOVEMENT_FLY,
    MOVEMENT_CHARACTER,
    MOVEMENT_BODY,
    MOVEMENT_NONE
} Movement;

// The props that the runtime reads.
typedef struct {
    Movement movement;
    float radius, height;
    Vec3 box; // its size, if it is a box and not a capsule
    float mass, speed, acceleration, turn_speed;
    bool solid, blocks_nav, blocks_sight, sight_through_walls, feels_touch;
    uint32_t team;
    TeamSet senses;
    Vec3 eye; // in its own space
    float sight_range, sight_fov, sight_fov_vertical, hearing_range;
    double health; // 0 if it cannot be hurt
    const Model *model;
    bool model_missing; // it names one that could not be read
    float scale;
    Color tint;
} Traits;

typedef struct {
    Vec3 position; // of the feet
    Quat rotation;
} Pose;

enum { MOST_MARKERS = 8, MOST_ATTACHMENTS = 8, LABEL_SIZE = LINK_KIND_SIZE };

typedef struct {
    char name[LABEL_SIZE];
    float seconds;
} Marker;

typedef struct {
    const Clip *clip;
    double seconds;
    float speed;
    bool loop, started;
} Playing;

typedef struct {
    Playing now, before;
    float fade, fade_left; // seconds
    uint32_t first, end;   // the nodes that it drives
    uint32_t turns;        // counts each time that a clip ends, comes round or is replaced
    int marker_count;
    Marker markers[MOST_MARKERS];
} Layer;

typedef struct {
    const Model *model;
    uint32_t node;
} Attachment;

typedef struct {
    Layer layers[2]; // the whole body, and a part of it over that
    int latest;
    Attachment attachments[MOST_ATTACHMENTS];
    int attachment_count;
} Animator;

// Room to work out a pose in.
typedef struct {
    ARRAY(Transform) nodes, before;
    ARRAY(Affine) pose;
} Poser;

typedef struct {
    uint32_t id; // 0 in a free slot
    bool alive, grounded;
    Pose pose, previous; // `previous` is the pose a tick ago, for drawing
    float yaw;
    Vec3 forward, velocity, home;
    double health;
    int64_t hurt_tick;
    Animator *animator; // NULL until it plays a clip or has something attached
    Traits traits;
} Actor;

typedef enum { MOVE_IDLE, MOVE_MOVING, MOVE_ARRIVED, MOVE_UNREACHABLE, MOVE_STUCK } MoveStatus;
typedef enum { INTENT_NONE, INTENT_GOAL, INTENT_DIRECTION } Intent;

// A walker's way round props.
typedef struct {
    uint32_t link; // if not 0, the last two waypoints are the ends of this link
    bool wary;     // a prop that is light enough to shove has not budged, so it shuns them all
    bool failed;   // its last search found none
} Diversion;

// What an actor has been told to do, and how far it has got.
typedef struct {
    Intent intent;
    MoveStatus status;
    Place goal;
    Vec3 direction;
    float speed, within; // negative for the defaults
    bool facing, turning;
    Place face;

    Vec3 drive; // the velocity that its own effort and any push have given it
    Vec3 progress_from;
    int progress_ticks;
    int yield_ticks; // it stands aside for this long, to clear a jam
    float nearest;   // to the goal, on the last leg

    NavMesh *mesh; // NULL until it is first needed
    Route route;
    bool planned, reaches;
    Vec3 planned_for;
    float lift;         // a walker's height above its floor
    float level_ahead;  // how far it may go before the floor's height is found again
    PolyRef floor_poly; // where that was last checked against the navmesh
    PolyRef level_poly; // its polygon, if that is known to be level, or 0

    Leap leap;
    PointArray waypoints; // what a flyer or a diverted walker has yet to pass, the next one last
    Diversion diversion;
    uint32_t surroundings; // a flyer that found no way tries again when this fingerprint changes

    BodyId body;
    Vec3 spin;
    bool resting;
    bool shut;           // it is one of the navmesh's doors
    uint8_t still_ticks; // since a loose prop was last brisk, pushed or disturbed
} Motion;

typedef struct {
    ActorRef actor;
    Vec3 position;
    int64_t tick; // when it was last in sight
    bool visible;
} Sighting;

typedef struct {
    ARRAY(Sighting) sightings; // by id
    ARRAY(ActorRef) touching;  // likewise
    uint32_t blocker;          // a hint for its next sight ray
} Awareness;

typedef enum {
    EVENT_SPAWNED,
    EVENT_SEEN,
    EVENT_LOST,
    EVENT_HEARD,
    EVENT_TOUCHED,
    EVENT_UNTOUCHED,
    EVENT_HIT,
    EVENT_ARRIVED,
    EVENT_STUCK,
    EVENT_MARKER,
    EVENT_LINK,
    EVENT_LANDED,
    EVENT_FELL_OUT,
} EventKind;

typedef struct {
    EventKind kind;
    ActorRef target, other;
    Vec3 position, normal;  // of a link: its two ends
    char label[LABEL_SIZE]; // a marker's name, or a link's kind
} Event;

typedef struct {
    Vec3 position, previous, velocity;
    float gravity, impulse;
    double damage;
    int64_t ticks_left;
    ActorRef source;
    bool spares_allies; // it flies through the living of its source's team
    const Model *model;
} Projectile;

// Where a projectile landed. It is kept for a moment, to be drawn.
typedef struct {
    Vec3 position, normal;
    ActorRef victim, source;
    double damage;
    int64_t tick;
} Impact;

typedef enum { DECAL_HOLE, DECAL_SPLAT, DECAL_SCORCH, DECAL_RING } DecalStyle;

typedef struct {
    Vec3 position, normal; // in its actor's space, if it has one
    ActorRef actor;
    float size;
    Color color;
    DecalStyle style;
    int64_t first_tick, last_tick;
} Decal;

typedef ARRAY(Decal) DecalArray;

typedef enum { EFFECT_BURST, EFFECT_BEAM, EFFECT_FLASH, EFFECT_LIGHT } EffectKind;
typedef enum { BURST_SPARK, BURST_GLOW, BURST_SMOKE, BURST_CHIP } BurstStyle;

typedef struct {
    BurstStyle style;
    int count;
    Color end_color;
    Vec3 direction; // of length 1
    float spread;   // degrees from the direction
    float speed, gravity;
    float radius; // particles start within it
} Burst;

typedef struct {
    EffectKind kind;
    ActorRef actor; // the one that flashes, or that a light follows
    Vec3 position;  // in that actor's space, if there is one
    Color color;
    float size; // a particle's or a beam's width, or a light's range
    float lifetime;
    int64_t tick;
    uint64_t seed;
    union {
        Burst burst;
        Vec3 beam_end;
        float brightness;
    };
} Effect;

typedef ARRAY(Effect) EffectArray;

// Slots, in spawn order.
typedef struct {
    IndexArray noticed;  // the living actors of every team that somebody senses
    IndexArray bodies;   // loose props and characters
    IndexArray animated; // those with an animator
    IndexArray feeling;  // the living that feel touch
    bool stale;
} Rosters;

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
    NavPoint nearest; // for those who cannot get there
} Footing;

// An actor that someone may be looking for.
typedef struct {
    Vec3 feet, eye;
    ActorRef actor;
    uint32_t team;
} Target;

// What the sight pass works with.
typedef struct {
    ARRAY(Target) targets;
    Bins bins;
    ARRAY(IndexArray) news; // by stint: a looker, a count, and that many targets that it sees
} Lookout;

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
    Crowd crowd;
    ARRAY(uint8_t) chores; // in spawn order: what a pass on many threads has left for one
    IndexArray busy;       // those with chores
    Footing footing;
    Lookout lookout;
    ThreadPool *crew;
    Profile *profile; // NULL unless ticks are being timed
    IndexArray found, chosen, members;
    PointArray points;
    Poser poser;
    int threads;
} Resources;

typedef struct {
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
    Rosters rosters;
    Demand demands[256]; // by a hash of the polygon
    Grid *grid, *sight_blockers;
    Grid *obstacles; // solid props and doors, loose or fixed
    uint32_t sight_blocker_count, door_count, obstacle_count;
    uint32_t most_doors;     // that have been shut at once in this level
    int64_t diversions_paid; // the work that ticks have paid for, or will, since the level began
    ARRAY(Door) doors;
    bool doors_stale;

    ARRAY(Event) events;
    ARRAY(Projectile) projectiles;
    ARRAY(Impact) impacts;
    DecalArray decals;
    EffectArray effects;
    Input input;
    char teams[MOST_TEAMS][TEAM_NAME_SIZE];
    uint32_t team_count;
} World;
