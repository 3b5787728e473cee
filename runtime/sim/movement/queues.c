#include "sim/movement/queues.h"

#include "nav/obstacle_hull.h"
#include "sim/actor/riding.h"
#include "sim/movement/avoidance.h"
#include "sim/movement/passages.h"
#include "sim/query/query.h"

enum {
    LOOK_TICKS = 6,
    WAIT_TICKS = LOOK_TICKS + 1,
    HELD_UP_TICKS = 30,
    WEDGED_TICKS = 110,
    BUSY_TICKS = 2 * TICK_RATE
};
// These are all beyond the walker's radius.
#define DOOR_NOTICE 2.0f
#define DOOR_WAIT 0.7f
#define LIFT_NOTICE 7.0f
#define LIFT_WAIT 1.2f
#define ELBOW_ROOM 0.25f
#define THRESHOLD 1.0f
#define LONGEST_QUEUE 25.0f

// From its sides, seen from above.
static float gap_to(const Footprint *box, Vec3 point) {
    Vec3 offset = vec3_flat(vec3_sub(point, box->base));
    float along = fabsf(vec3_dot(offset, box->forward)) - box->half_z,
          across = fabsf(vec3_cross(offset, box->forward).y) - box->half_x;
    return vec3_length((Vec3){maxf(across, 0), 0, maxf(along, 0)});
}

// Its place, each turn still to come, and the end. It lasts until the next call.
static const PointArray *way_of(const World *world, uint32_t slot) {
    PointArray *way = &world->resources->points;
    const Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    avoidance_route(world, slot, way);
    if (actor->traits.movement != MOVEMENT_FLY) return way;
    array_push(NULL, way, actor->pose.position);
    for (uint32_t i = motion->waypoints.count; i-- > 0;)
        array_push(NULL, way, vec3_raised(motion->waypoints.items[i], -actor->traits.height / 2));
    if (motion->reaches) array_push(NULL, way, motion->goal.point);
    return way;
}

// Whether it does so within `reach` of its start.
static bool way_enters(const PointArray *way, const ObstacleHull *hull, float reach) {
    for (uint32_t i = 1; i < way->count && reach > 0; i++) {
        Segment leg = {way->items[i - 1], way->items[i]};
        float length = vec3_distance(leg.from, leg.to);
        Stretch inside;
        if (hull_clip(hull, leg, &inside)) return inside.from * length <= reach;
        reach -= length;
    }
    return false;
}

static void announce(World *world, Passage *passage, uint32_t slot, Segment ride) {
    passage->busy_until = world->tick + BUSY_TICKS;
    world_queue(world, (Event){.kind = EVENT_APPROACHED,
                               .target = passage->owner,
                               .other = actor_ref(world, slot),
                               .position = ride.from,
                               .normal = ride.to});
}

static void hold(Motion *motion) {
    if (motion->yield_ticks < WAIT_TICKS) motion->yield_ticks = WAIT_TICKS;
    motion->progress_ticks = 0;
}

// A way that only brushes a doorway has no need of the door, unless the door then holds it up.
static bool needs_door(const World *world, uint32_t slot, const Passage *door) {
    const Traits *traits = &actor_at(world, slot)->traits;
    const Footprint *box = &door->footprint;
    bool held_up = door->shut && motion_at(world, slot)->progress_ticks > HELD_UP_TICKS;
    float margin = held_up ? traits->radius + 0.3f : 0.02f;
    ObstacleHull hull = hull_around(box, margin, traits->height);
    float reach = 2 * (DOOR_NOTICE + traits->radius + maxf(box->half_x, box->half_z));
    return way_enters(way_of(world, slot), &hull, reach);
}

static bool is_on_its_way(const Motion *motion) {
    return motion->intent == INTENT_GOAL && motion->status != MOVE_ARRIVED && motion->planned &&
           !motion->leap.ticks && !motion->limp &&
           !(motion->riding && motion->riding->footwork.guided);
}

static void watch_door(World *world, Passage *door) {
    if (door->props.kind != PASSAGE_DOOR || (door->props.locked && door->shut)) return;
    const IndexArray *near =
        query_overlap(world, footprint_reach(&door->footprint, DOOR_NOTICE, 0.2f));
    for (uint32_t i = 0; i < near->count; i++) {
        uint32_t slot = near->items[i];
        const Actor *actor = actor_at(world, slot);
        if (!actor->traits.abilities.opens_doors || !is_on_its_way(motion_at(world, slot)))
            continue;
        Vec3 feet = actor->pose.position;
        float gap = gap_to(&door->footprint, feet) - actor->traits.radius;
        if (gap > DOOR_NOTICE || !needs_door(world, slot, door)) continue;
        announce(world, door, slot, (Segment){feet, feet});
        if (door->shut && gap < DOOR_WAIT) hold(motion_at(world, slot));
    }
}

// Whether it has come up behind one who is waiting nearer to the landing.
static bool is_in_line(const World *world, uint32_t slot, Vec3 landing) {
    const Actor *actor = actor_at(world, slot);
    Shape shape = actor_shape(actor);
    Vec3 feet = actor->pose.position;
    const IndexArray *near =
        query_overlap(world, bounds_grown(bounds_around(shape.center, shape.half), ELBOW_ROOM));
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *other = actor_at(world, near->items[i]);
        Vec3 theirs = other->pose.position;
        const Motion *motion = motion_at(world, near->items[i]);
        if (motion->yield_ticks && queues_lift_ahead(motion) &&
            vec3_distance(theirs, landing) + 0.3f < vec3_distance(feet, landing) &&
            vec3_flat_distance(theirs, feet) <
                other->traits.radius + actor->traits.radius + ELBOW_ROOM)
            return true;
    }
    return false;
}

uint32_t queues_lift_ahead(const Motion *motion) {
    uint32_t link = motion->waypoints.count ? motion->avoidance.link : motion->route.link;
    return link && motion->mesh && motion->planned ? navmesh_link_owner(motion->mesh, link) : 0;
}

static float length_of(const PointArray *way) {
    float length = 0;
    for (uint32_t i = 1; i < way->count; i++)
        length += vec3_distance(way->items[i - 1], way->items[i]);
    return length;
}

static void approach_lift(World *world, uint32_t slot) {
    const Actor *actor = actor_at(world, slot);
    Motion *motion = motion_at(world, slot);
    uint32_t owner = queues_lift_ahead(motion);
    Passage *lift = owner ? passages_find(world, owner) : NULL;
    if (!lift) return;
    const PointArray *waypoints = &motion->waypoints;
    Segment ride = {motion->route.end.position, motion->route.landing};
    if (waypoints->count) ride = (Segment){waypoints->items[1], waypoints->items[0]};
    if (vec3_distance(actor->pose.position, ride.from) > LONGEST_QUEUE) return;
    float gap = length_of(way_of(world, slot)) - actor->traits.radius;
    if (gap < LIFT_NOTICE) announce(world, lift, slot, ride);
    if (gap < LIFT_WAIT || is_in_line(world, slot, ride.from)) hold(motion);
}

void queues_step(World *world) {
    if (world->passages.count == 0) return;
    uint32_t first = (uint32_t)(world->tick % LOOK_TICKS);
    for (uint32_t i = first; i < world->passages.count; i += LOOK_TICKS)
        watch_door(world, &world->passages.items[i]);
    for (uint32_t i = first; i < world->order.count; i += LOOK_TICKS) {
        uint32_t slot = world->order.items[i];
        if (actor_at(world, slot)->traits.abilities.uses_lifts &&
            is_on_its_way(motion_at(world, slot)))
            approach_lift(world, slot);
    }
}

bool queues_explain_delay(const World *world, uint32_t slot) {
    Vec3 feet = actor_at(world, slot)->pose.position;
    for (uint32_t i = 0; i < world->passages.count; i++) {
        const Passage *passage = &world->passages.items[i];
        Door doors[MOST_STOPS];
        uint32_t count = passage->busy_until > world->tick ? passages_doors(passage, doors) : 0;
        for (uint32_t k = 0; k < count; k++) {
            if (vec3_distance(feet, doors[k].footprint.base) < LONGEST_QUEUE) return true;
        }
    }
    return false;
}

// A goal that is on the threshold itself has to be waited at there.
static bool stands_in(const World *world, uint32_t slot, const Footprint *box) {
    const Actor *actor = actor_at(world, slot);
    const Motion *motion = motion_at(world, slot);
    Vec3 feet = actor->pose.position, goal = motion->goal.point;
    float margin = actor->traits.radius + (motion->progress_ticks > WEDGED_TICKS ? 0 : THRESHOLD);
    if (gap_to(box, feet) > vec3_distance(feet, goal) + margin || gap_to(box, goal) < margin)
        return false;
    Footprint room = *box; // a deck, with the air above it
    room.height = maxf(room.height, actor->traits.height);
    ObstacleHull hull = hull_around(&room, margin, actor->traits.height);
    return hull_clip(&hull, (Segment){feet, feet}, &(Stretch){0}) ||
           way_enters(way_of(world, slot), &hull, LONGEST_QUEUE);
}

bool queues_must_go_on(const World *world, uint32_t slot) {
    if (world->passages.count == 0) return false;
    const Motion *motion = motion_at(world, slot);
    if (queues_lift_ahead(motion) || (motion->riding && motion->riding->footwork.guided))
        return true;
    for (uint32_t i = 0; i < world->passages.count; i++) {
        Door doors[MOST_STOPS];
        uint32_t count = passages_doors(&world->passages.items[i], doors);
        for (uint32_t k = 0; k < count; k++) {
            if (stands_in(world, slot, &doors[k].footprint)) return true;
        }
    }
    return false;
}
