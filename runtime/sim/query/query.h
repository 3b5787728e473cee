// Questions about the world: what a ray hits, and who is near.
#pragma once

#include "sim/state/state.h"

// What a ray hits besides the level.
typedef enum {
    RAY_ACTORS, // solid actors, and living actors that can be hurt
    RAY_OBSTACLES,
    RAY_LEVEL
} RayTargets;

typedef struct {
    RayTargets targets;
    const ActorRef *ignored;
    uint32_t ignored_count;
    const Actor *spares_allies_of; // if any, it passes the creatures of that actor's team
} RayOptions;

// A point on the floor or on a wall is not hidden by that surface.
static inline Ray ray_short_of_surface(Ray ray) {
    Vec3 direction = vec3_normalized(vec3_sub(ray.to, ray.from));
    ray.to = vec3_add_scaled(vec3_raised(ray.to, 0.01f), direction, -0.02f);
    return ray;
}

// Whether it is a solid thing, such as a door, a pillar or a crate, and not a creature.
bool query_is_obstacle(const Actor *actor);

// `actor` is nobody for the level.
bool query_ray(const World *world, Ray ray, RayOptions options, RayHit *hit, ActorRef *actor);

// Whether neither the level nor an obstacle is between an actor's body and another's, or a point.
// Two actors get the same answer, whichever of them asks.
bool query_blow_lands(const World *world, uint32_t slot, Place place);

// A zeroed one fits every actor.
typedef struct {
    const TeamSet *teams;
    bool only_living, only_dead;
} ActorFilter;

// The slots of the actors that fit, in spawn order. The array is the world's, and lasts until the
// next query.
const IndexArray *query_all(const World *world, ActorFilter wanted);

// The same for those whose feet are within `radius`, in spawn order or nearest first. Of two as
// near, the older comes first.
const IndexArray *query_near(const World *world, Vec3 center, float radius, ActorFilter wanted,
                             bool nearest_first);

// The same for those whose shapes' bounds overlap `bounds`, in spawn order.
const IndexArray *query_overlap(const World *world, Bounds bounds);
