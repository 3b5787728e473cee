#include "sim/query.h"

#include "sim/actor.h"
#include "sim/rosters.h"
#include "sim/world.h"

#include <stdlib.h>

typedef struct {
    const World *world;
    RayOptions options;
} RayFilter;

bool query_is_obstacle(const Actor *actor) {
    const Traits *traits = &actor->traits;
    if (!traits->solid) return false;
    if (traits->blocks_sight || traits->movement == MOVEMENT_BODY) return true;
    // Glass does not block sight, and is an obstacle all the same.
    if (traits->movement != MOVEMENT_NONE) return actor_is_box(actor) && traits->health == 0;
    return actor_is_box(actor) || traits->health == 0 || traits->blocks_nav;
}

static bool stops_ray(const void *context, uint32_t slot) {
    const RayFilter *filter = context;
    const Actor *actor = actor_at(filter->world, slot);
    for (uint32_t i = 0; i < filter->options.ignored_count; i++) {
        if (filter->options.ignored[i].id == actor->id) return false;
    }
    if (filter->options.targets == RAY_OBSTACLES) return query_is_obstacle(actor);
    return actor->traits.solid || (actor->alive && actor->traits.health > 0);
}

bool query_ray(const World *world, Ray ray, RayOptions options, RayHit *hit, ActorRef *actor) {
    *actor = (ActorRef){0};
    bool hit_level = bvh_first_hit(world_level(world)->bvh, ray, hit);
    if (options.targets == RAY_LEVEL) return hit_level;
    if (hit_level)
        ray.to =
            vec3_add_scaled(ray.from, vec3_normalized(vec3_sub(ray.to, ray.from)), hit->distance);
    RayHit nearer;
    uint32_t slot;
    if (!grid_first_hit(world->grid, ray, stops_ray, &(RayFilter){world, options}, &nearer, &slot))
        return hit_level;
    *hit = nearer;
    *actor = actor_ref(world, slot);
    return true;
}

static float middle_height(const Actor *actor) {
    return 0.45f * (actor_is_box(actor) ? actor->traits.box.y : actor->traits.height);
}

// The middle of its body, or higher if it has to reach up to someone who stands at `floor`.
static Vec3 striking_point(const Actor *actor, float floor) {
    float middle = middle_height(actor);
    float rise = clampf(floor - actor->pose.position.y, 0, middle);
    return actor_point(actor, (Vec3){0, middle + rise, 0});
}

bool query_blow_lands(const World *world, uint32_t slot, Place place) {
    const Actor *actor = actor_at(world, slot), *other = actor_find(world, place.actor);
    Ray ray =
        other ? (Ray){striking_point(actor, other->pose.position.y),
                      striking_point(other, actor->pose.position.y), 0}
              : ray_short_of_surface((Ray){
                    striking_point(actor, place.point.y - middle_height(actor)), place.point, 0});
    ActorRef ends[] = {actor_ref(world, slot), place.actor}, obstacle;
    RayHit hit;
    return !query_ray(world, ray, (RayOptions){RAY_OBSTACLES, ends, 2}, &hit, &obstacle);
}

typedef struct {
    const World *world;
    const Vec3 *center; // NULL to go by age alone
} Ranking;

static int by_rank(const void *left, const void *right, void *context) {
    const Ranking *ranking = context;
    const Actor *a = actor_at(ranking->world, *(const uint32_t *)left),
                *b = actor_at(ranking->world, *(const uint32_t *)right);
    if (ranking->center) {
        float to_a = vec3_distance(a->pose.position, *ranking->center),
              to_b = vec3_distance(b->pose.position, *ranking->center);
        if (to_a != to_b) return to_a < to_b ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

static const IndexArray *ranked(const World *world, const Vec3 *center) {
    IndexArray *found = &world->resources->found;
    if (found->count > 1)
        qsort_r(found->items, found->count, sizeof *found->items, by_rank,
                &(Ranking){world, center});
    return found;
}

static bool fits(const Actor *actor, Kinship wanted) {
    return (!wanted.teams || team_has(wanted.teams, actor->traits.team)) &&
           !(actor->alive ? wanted.only_dead : wanted.only_living);
}

const IndexArray *query_all(const World *world, Kinship wanted) {
    IndexArray *found = &world->resources->found;
    found->count = 0;
    for (uint32_t i = 0; i < world->order.count; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (actor->id && fits(actor, wanted)) array_push(NULL, found, world->order.items[i]);
    }
    return found;
}

const IndexArray *query_near(const World *world, Vec3 center, float radius, Kinship wanted,
                             bool nearest_first) {
    IndexArray *found = &world->resources->found;
    grid_overlap(world->grid,
                 bounds_grown((Bounds){center, center}, minf(radius, 4 * WORLD_REACH) + 0.01f),
                 found);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const Actor *actor = actor_at(world, found->items[i]);
        if (vec3_distance(actor->pose.position, center) <= radius && fits(actor, wanted))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    return ranked(world, nearest_first ? &center : NULL);
}

const IndexArray *query_overlap(const World *world, Bounds bounds) {
    grid_overlap(world->grid, bounds, &world->resources->found);
    return ranked(world, NULL);
}
