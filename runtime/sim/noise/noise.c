#include "sim/noise/noise.h"

#include "base/heap.h"
#include "sim/actor/actor.h"
#include "sim/noise/spread.h"
#include "sim/query/query.h"

#include <stdlib.h>
#include <string.h>

#define WALL_SHARE 0.25f // of a noise's radius, that is left beyond a wall
#define WALL_DEPTH 4.0f  // what each metre inside a wall counts as
#define SKIN 0.03f       // a noise this near a surface is on it

// With no more actors than this, trying each is quicker than sorting those that are near.
enum { FEW_ACTORS = 512 };

enum { HINTS_KEPT = 1024 };

typedef struct Acoustics {
    Spread spread;
    HearingArray hearings;
    IndexArray hidden;             // the hearings that have no clear line to the source
    Vec3 source;                   // where the sound starts: off any surface, and above the floor
    uint32_t blockers[HINTS_KEPT]; // by slot: a hint for the next ray from its ear
} Acoustics;

// A noise, as it is being carried to those who do not hear through walls.
typedef struct {
    const World *world;
    const Noise *noise;
    const Bvh *walls;
    Acoustics *acoustics;
} Carrying;

// Gives less than 0 beyond the limit.
static float loudness(float length, float share, float radius, float range) {
    float limit = minf(radius * share, range);
    return length == 0 ? share : limit > 0 ? share * (1 - length / limit) : -1;
}

typedef struct {
    Vec3 point, outwards;
} Contact;

static bool note_contact(void *context, const Triangle *triangle) {
    Contact *contact = context;
    Vec3 normal = vec3_normalized(triangle_normal(triangle));
    Cast cast = cast_begin((Ray){vec3_add_scaled(contact->point, normal, SKIN),
                                 vec3_add_scaled(contact->point, normal, -SKIN), 0});
    if (!vec3_is_zero(normal) && cast_triangle(&cast, triangle))
        contact->outwards = vec3_add(contact->outwards, normal);
    return true;
}

// Where a shot lands is on a wall, and must be heard on the side that was hit.
static Vec3 off_surface(const Bvh *walls, Vec3 point) {
    Contact contact = {point, {0, 0, 0}};
    bvh_visit(walls, bounds_grown((Bounds){point, point}, SKIN), note_contact, &contact);
    Vec3 clear = vec3_add_scaled(point, vec3_normalized(contact.outwards), 2 * SKIN);
    // What faces down and has nothing under it is a floor that was modelled inside out.
    if (clear.y < point.y && !bvh_blocked(walls, (Ray){clear, vec3_raised(clear, -AIR_REACH), 0}))
        clear.y = point.y + 2 * SKIN;
    return clear;
}

static Vec3 sound_source(const Bvh *walls, Vec3 position) {
    Vec3 point = off_surface(walls, position);
    RayHit floor, ceiling;
    if (!bvh_first_hit(walls, (Ray){vec3_raised(point, SKIN), vec3_raised(point, -SOUND_HEIGHT), 0},
                       &floor))
        return point;
    Vec3 raised = vec3_raised(floor.position, SOUND_HEIGHT);
    if (raised.y <= point.y + SKIN) return point;
    if (!bvh_first_hit(walls, (Ray){vec3_raised(point, SKIN), raised, 0}, &ceiling)) return raised;
    return vec3_lerp(point, ceiling.position, 0.5f);
}

// Above the middle of its feet, since an eye on a long neck may be through a wall.
static Vec3 ear_of(const Actor *actor) {
    return vec3_raised(actor->pose.position, maxf(actor->traits.eye.y, 2 * SKIN));
}

// The loudest way sets how loud it is. A wall is where it came from only if no other way is open.
static void offer(const Carrying *carrying, Hearing *hearing, Hearing way, float length) {
    const Actor *actor = actor_at(carrying->world, hearing->slot);
    way.slot = hearing->slot;
    way.loudness =
        loudness(length, way.share, carrying->noise->radius, actor->traits.hearing_range);
    if (way.loudness < 0 || (hearing->way != WAY_NONE && way.loudness <= hearing->loudness)) return;
    if (hearing->way == WAY_NONE || way.way != WAY_THROUGH_WALL) *hearing = way;
    hearing->loudness = way.loudness;
}

static float straight_distance(const Carrying *carrying, const Actor *actor) {
    return vec3_distance(actor->pose.position, carrying->noise->position);
}

static uint32_t *blocker_of(const Carrying *carrying, const Hearing *hearing) {
    return &carrying->acoustics->blockers[hearing->slot % HINTS_KEPT];
}

// Returns whether neither a wall nor a door is in the way.
static bool hear_straight(const Carrying *carrying, Hearing *hearing) {
    const Actor *actor = actor_at(carrying->world, hearing->slot);
    Segment line = {carrying->acoustics->source, ear_of(actor)};
    if (bvh_still_blocked(carrying->walls, &(Ray){line.to, line.from, 0},
                          blocker_of(carrying, hearing)))
        return false;
    Hearing way = {.way = WAY_STRAIGHT, .from = carrying->noise->position};
    Muffling doors = {1, hearing->slot + 1}; // a door that listens hears on both its sides
    if (doorways_cross(&carrying->acoustics->spread.paths.doorways, line, &doors, &way.from))
        way.from.y =
            minf(way.from.y, actor_at(carrying->world, doors.last_door - 1)->pose.position.y);
    way.share = doors.share;
    offer(carrying, hearing, way, straight_distance(carrying, actor));
    return doors.share == 1;
}

static void hear_round(const Carrying *carrying, Hearing *hearing) {
    const Actor *actor = actor_at(carrying->world, hearing->slot);
    Spread *spread = &carrying->acoustics->spread;
    float longest = minf(actor->traits.hearing_range, AIR_REACH);
    float straight = straight_distance(carrying, actor);
    Vec3 ear = ear_of(actor);
    Arrival arrival;
    if (straight > AIR_REACH || !spread_arrival(spread, ear, longest, &arrival)) return;
    Hearing way = {.way = WAY_ROUND, .share = arrival.share};
    way.from = spread_opening(spread, ear, *blocker_of(carrying, hearing), &arrival);
    way.bend = arrival.bend;
    offer(carrying, hearing, way, maxf(arrival.length, straight));
}

// All that lies between the first face and the last counts as wall, so two walls stop most things.
static void hear_through_wall(const Carrying *carrying, Hearing *hearing) {
    const Actor *actor = actor_at(carrying->world, hearing->slot);
    float straight = straight_distance(carrying, actor);
    if (hearing->loudness >= WALL_SHARE || straight > carrying->noise->radius * WALL_SHARE) return;
    Segment line = {carrying->acoustics->source, ear_of(actor)};
    RayHit far, near;
    if (!bvh_first_hit(carrying->walls, (Ray){line.from, line.to, 0}, &far) ||
        !bvh_first_hit(carrying->walls, (Ray){line.to, line.from, 0}, &near))
        return;
    Muffling muffling = {WALL_SHARE, 0};
    doorways_cross(&carrying->acoustics->spread.paths.doorways, line, &muffling, NULL);
    Vec3 from = vec3_add_scaled(near.position, near.normal, COLUMN_WIDTH);
    if (fabsf(near.normal.y) < 0.5f) from.y = minf(from.y, actor->pose.position.y);
    offer(carrying, hearing,
          (Hearing){.way = WAY_THROUGH_WALL, .share = muffling.share, .from = from},
          straight + (WALL_DEPTH - 1) * vec3_distance(far.position, near.position));
}

static void hear_hidden(const Carrying *carrying) {
    Acoustics *acoustics = carrying->acoustics;
    SpreadLimits limits = {acoustics->source, minf(carrying->noise->radius, WORLD_REACH), 0,
                           bounds_empty(), acoustics->hidden.count};
    for (uint32_t i = 0; i < acoustics->hidden.count; i++) {
        const Hearing *hearing = &acoustics->hearings.items[acoustics->hidden.items[i]];
        const Actor *actor = actor_at(carrying->world, hearing->slot);
        limits.longest = maxf(limits.longest, minf(actor->traits.hearing_range, AIR_REACH));
        limits.ears = bounds_with(limits.ears, actor->pose.position);
    }
    spread_begin(&acoustics->spread, world_level(carrying->world), limits);
    for (uint32_t i = 0; i < acoustics->hidden.count; i++) {
        Hearing *hearing = &acoustics->hearings.items[acoustics->hidden.items[i]];
        hear_round(carrying, hearing);
        hear_through_wall(carrying, hearing);
    }
}

// Settles the hearings that have no way yet. `range` is the longest of their hearing ranges.
static void carry(const World *world, const Noise *noise, float range) {
    Acoustics *acoustics = world->resources->acoustics;
    Carrying carrying = {world, noise, world_level(world)->opaque, acoustics};
    acoustics->source = sound_source(carrying.walls, noise->position);
    doorways_gather(&acoustics->spread.paths.doorways, world, acoustics->source,
                    minf(minf(noise->radius, range), WORLD_REACH), noise->source);
    acoustics->hidden.count = 0;
    for (uint32_t i = 0; i < acoustics->hearings.count; i++) {
        Hearing *hearing = &acoustics->hearings.items[i];
        if (hearing->way == WAY_NONE && !hear_straight(&carrying, hearing))
            array_push(NULL, &acoustics->hidden, i);
    }
    if (acoustics->hidden.count) hear_hidden(&carrying);
}

const HearingArray *noise_hearings(const World *world, const Noise *noise) {
    Resources *resources = world->resources;
    if (!resources->acoustics) resources->acoustics = heap_alloc(1, sizeof(Acoustics));
    HearingArray *hearings = &resources->acoustics->hearings;
    ActorFilter living = {.only_living = true};
    const IndexArray *near = world->order.count <= FEW_ACTORS
                                 ? query_all(world, living)
                                 : query_near(world, noise->position, noise->radius, living, false);
    float longest = 0;
    hearings->count = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const Actor *actor = actor_at(world, near->items[i]);
        float range = actor->traits.hearing_range;
        float distance = vec3_distance(actor->pose.position, noise->position);
        if (actor->id == noise->source.id || range == 0 || distance > minf(range, noise->radius))
            continue;
        Hearing hearing = {.slot = near->items[i], .share = 1, .from = noise->position};
        if (actor->traits.hearing_stops_at_walls) {
            longest = maxf(longest, range);
        } else {
            hearing.way = WAY_STRAIGHT;
            hearing.loudness = loudness(distance, 1, noise->radius, range);
        }
        array_push(NULL, hearings, hearing);
    }
    if (longest > 0) carry(world, noise, longest);
    return hearings;
}

void noise_make(World *world, Noise noise) {
    noise.tick = world->tick;
    world->noises.items[world->noises.count++ % NOISES_KEPT] = noise;
    const HearingArray *hearings = noise_hearings(world, &noise);
    Event event = {.kind = EVENT_HEARD, .other = noise.source, .position = noise.position};
    memcpy(event.label, noise.kind, LABEL_SIZE);
    for (uint32_t i = 0; i < hearings->count; i++) {
        const Hearing *hearing = &hearings->items[i];
        if (hearing->way == WAY_NONE) continue;
        event.target = actor_ref(world, hearing->slot);
        event.normal = hearing->from;
        event.loudness = hearing->loudness;
        world_queue(world, event);
    }
}

void noise_path(const World *world, const Hearing *hearing, PointArray *path) {
    const Paths *paths = &world->resources->acoustics->spread.paths;
    path->count = 0;
    for (uint32_t at = hearing->way == WAY_ROUND ? hearing->bend : 0; at != 0;) {
        const Bend *bend = &paths->bends.items[at];
        array_push(NULL, path,
                   vec3_raised(vec3_flat(bend->point), paths->steps.items[bend->step].floor));
        at = bend->parent;
    }
    for (uint32_t i = 0; i < path->count / 2; i++) {
        Vec3 swapped = path->items[i];
        path->items[i] = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = swapped;
    }
}

void noise_free(Acoustics *acoustics) {
    if (!acoustics) return;
    spread_free(&acoustics->spread);
    array_free(NULL, &acoustics->hearings);
    array_free(NULL, &acoustics->hidden);
    free(acoustics);
}
