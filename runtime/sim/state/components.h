// What the world keeps for each actor: its traits, pose, animation, motion and awareness.
//
// A crowd does not fit in the processor's caches, so a pass costs what it reads. Actor and Motion
// are whole cache lines, and what is read on every tick comes first. Add new fields at the end.
#pragma once

#include "content/model/model.h"
#include "nav/route.h"
#include "physics/physics.h"
#include "sim/level/leap_arc.h"

enum { MOST_TEAMS = 256, PLAYER_TEAM = 0 };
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

static inline bool team_has(const TeamSet *set, uint32_t team) {
    return set->bits[team / 64] >> (team % 64) & 1;
}

static inline void team_add(TeamSet *set, uint32_t team) {
    set->bits[team / 64] |= UINT64_C(1) << (team % 64);
}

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
    bool platform; // it is a fixed actor that follows orders
    bool can_fall;
    bool hearing_stops_at_walls;
    TeamSet senses;
    Vec3 eye; // in its own space
    float sight_range, sight_fov, sight_fov_vertical;
    float night_blindness; // the share of its sight_range that it loses in the dark
    uint32_t team;
    float hearing_range;
    double health; // 0 if it cannot be hurt
    const Model *model;
    bool model_missing; // it names one that could not be read
    bool plants_feet;
    NavAbilities abilities;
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
    float pace; // if not 0, `speed` follows the actor's, and is 1 at this many metres a second
    bool loop, started, root_motion;
    bool short_named; // it was asked for by its short name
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
    uint32_t placement; // which of its animator's, from 1; or 0
} Attachment;

// A bit for each node of an actor's model. At least one is set.
typedef struct {
    uint64_t hash; // of the bits
    uint32_t words;
    uint64_t bits[];
} HiddenNodes;

static inline size_t hidden_size(uint32_t words) {
    return sizeof(HiddenNodes) + words * sizeof(uint64_t);
}

typedef struct {
    uint8_t gaze_ticks; // until its gaze is next updated; 0 if it is not looking
    uint8_t reach_count;
    bool has_upper;    // something has been played on the second layer
    struct Gaze *gaze; // NULL until it is first needed
    Layer layers[2];   // the whole body, and a part of it over that
    int latest;
    Attachment attachments[MOST_ATTACHMENTS];
    int attachment_count;
    // Each is NULL until it is first needed. See sim/state/posing.h.
    Transform *placements;
    struct RootMotion *root_motion;
    struct Reach *reaches;
    HiddenNodes *hidden;     // NULL if it hides nothing
    struct Ragdoll *ragdoll; // NULL unless it is limp or rising
} Animator;

enum { MOST_ZONES = 64 };

// It covers a node and all below it.
typedef struct {
    char name[LABEL_SIZE];
    uint32_t node; // NO_NODE if it only gives a standard zone its factor
    float damage;
} Zone;

typedef struct {
    Vec3 center; // of a sphere round all its poses, in the model's space
    float radius;
    bool unnamed; // it has them only while it is limp, and hits name none
    uint32_t count;
    Zone items[];
} Zones;

typedef struct {
    uint32_t id; // 0 in a free slot
    bool alive, grounded;
    bool held, is_parent; // see sim/platforms/parents.h
    Pose pose;
    float yaw;
    Vec3 forward, velocity;
    Animator *animator; // NULL until it plays a clip or has something attached
    Zones *zones;       // NULL if rays hit its capsule or box
    Traits traits;
    Pose previous; // a tick ago, for drawing
    Vec3 home;
    double health;
    int64_t hurt_tick;
    uint8_t spare[8];
} Actor;

typedef enum { MOVE_IDLE, MOVE_MOVING, MOVE_ARRIVED, MOVE_UNREACHABLE, MOVE_STUCK } MoveStatus;
typedef enum { INTENT_NONE, INTENT_GOAL, INTENT_DIRECTION, INTENT_TURN } Intent;

// A walker's way round props.
typedef struct {
    uint32_t link; // if not 0, the last two waypoints are the ends of this link
    bool wary;     // a prop that is light enough to shove has not budged, so it shuns them all
    bool failed;   // its last search found none
} Avoidance;

// What an actor has been told to do, and how far it has got.
typedef struct {
    Intent intent;
    MoveStatus status;
    Place goal;
    float speed, within; // negative for the defaults
    bool facing, turning;
    bool by_clip;  // root motion stands in for its intent
    bool to_berth; // its route ends beside the platform that its goal is on
    bool off_mesh; // a walker that feels for the floor
    bool dozing;   // see senses/doze.h; any order, or a change of health, clears this
    bool planned, reaches;
    Vec3 planned_for;
    int progress_ticks;
    int yield_ticks; // it stands aside for this long, to clear a jam

    NavMesh *mesh;      // NULL until it is first needed
    Vec3 drive;         // the velocity that its own effort and any push have given it
    float lift;         // a walker's height above its floor
    float level_ahead;  // how far it may go before the floor's height is found again
    PolyRef level_poly; // its polygon, if that is known to be level, or 0
    Route route;

    PointArray waypoints; // what a flyer or a diverted walker has yet to pass, the next one last
    Avoidance avoidance;
    Vec3 progress_from;
    float nearest; // to the goal, on the last leg
    Leap leap;

    Place face;
    Vec3 direction;
    struct Riding *riding; // NULL until it is first needed
    PolyRef floor_poly;    // where the floor's height was last checked against the navmesh
    bool owns_passage;
    bool carried;          // only within one move of a platform
    bool outdated;         // a door has changed where it can go, and it is yet to plan again
    uint32_t surroundings; // a flyer that found no way tries again when this fingerprint changes

    BodyId body;
    Vec3 spin;
    bool resting;
    bool limp;           // its ragdoll moves it
    bool shut;           // it is one of the navmesh's doors
    uint8_t still_ticks; // since a loose prop was last brisk, pushed or disturbed
    uint8_t spare[24];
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
    bool selective, keeps_all; // see senses/sightings.h
} Awareness;
