#include "sim/projectiles.h"

#include "base/hash.h"
#include "sim/actor/actor.h"
#include "sim/bodies/bodies.h"
#include "sim/query/query.h"
#include "sim/query/zones.h"

#include <stdio.h>
#include <stdlib.h>

// A shot that starts within this of its source's side, or within its height, comes from its gun.
#define LONGEST_BARREL 2.0f

// A trap that is set into a wall shoots out of it: its barrel meets only one surface.
static bool is_embedded(const World *world, Ray barrel, RayOptions options, const RayHit *first) {
    RayHit last;
    ActorRef obstacle;
    return first->distance == 0 ||
           (query_ray(world, (Ray){barrel.to, barrel.from, 0}, options, &last, &obstacle) &&
            vec3_distance(first->position, last.position) < 0.001f);
}

// A barrel can poke through a wall that stops the body. Its shot then starts on the near side.
static Vec3 start_of(const World *world, const Projectile *projectile) {
    const Actor *source = actor_find(world, projectile->source);
    Vec3 muzzle = projectile->position;
    if (!source) return muzzle;
    float height = source->traits.height;
    float level = clampf(muzzle.y - source->pose.position.y, 0.1f * height, 0.9f * height);
    Ray barrel = {actor_point(source, (Vec3){0, level, 0}), muzzle, 0};
    if (vec3_distance(barrel.from, muzzle) > source->traits.radius + maxf(height, LONGEST_BARREL))
        return muzzle;
    RayOptions options = {
        .targets = RAY_OBSTACLES, .ignored = &projectile->source, .ignored_count = 1};
    RayHit hit;
    ActorRef obstacle;
    if (!query_ray(world, barrel, options, &hit, &obstacle)) return muzzle;
    if (source->traits.movement == MOVEMENT_NONE && is_embedded(world, barrel, options, &hit))
        return muzzle;
    return vec3_add_scaled(hit.position, hit.normal, 0.01f);
}

void projectiles_fire(World *world, Projectile projectile, double lifetime) {
    projectile.id = ++world->last_projectile;
    projectile.position = start_of(world, &projectile);
    projectile.previous = projectile.position;
    projectile.ticks_left = (int64_t)ceil(fmin(lifetime, 1e9) * TICK_RATE - 1e-6);
    array_push(world->arena, &world->projectiles, projectile);
}

static int by_id(const void *id, const void *projectile) {
    int64_t a = *(const int64_t *)id, b = ((const Projectile *)projectile)->id;
    return (a > b) - (a < b);
}

Projectile *projectiles_find(const World *world, int64_t id) {
    if (!world->projectiles.count) return NULL;
    Projectile *found =
        bsearch(&id, world->projectiles.items, world->projectiles.count, sizeof *found, by_id);
    return found && !found->removed ? found : NULL;
}

void projectiles_sweep(World *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->projectiles.count; i++) {
        if (!world->projectiles.items[i].removed)
            world->projectiles.items[kept++] = world->projectiles.items[i];
    }
    world->projectiles.count = kept;
}

// One that is still inside its source is being aimed, and not sent back.
static bool has_left_source(const World *world, const Projectile *projectile) {
    const Actor *source = actor_find(world, projectile->source);
    if (!source) return true;
    Shape shape = actor_shape(source);
    Vec3 nearest = shape_nearest(&shape, projectile->position);
    return vec3_distance(nearest, projectile->position) > projectile->radius;
}

void projectile_set_velocity(const World *world, Projectile *projectile, Vec3 velocity) {
    if (vec3_dot(projectile->velocity, velocity) < 0 && has_left_source(world, projectile)) {
        projectile->turned_back = true;
        projectile->turn_speed = 0;
    }
    projectile->velocity = velocity;
}

void projectile_set_source(Projectile *projectile, ActorRef source) {
    projectile->source = source;
    projectile->turned_back = false;
}

const char *impact_zone(const World *world, const Impact *impact) {
    const Actor *victim = actor_find(world, impact->victim);
    return victim ? zone_name(victim, impact->zone) : NULL;
}

static void land(World *world, const Projectile *projectile, const RayHit *hit, ActorRef victim) {
    Impact impact = {.position = hit->position,
                     .normal = hit->normal,
                     .victim = victim,
                     .source = projectile->source,
                     .damage = projectile->damage,
                     .tick = world->tick,
                     .projectile = projectile->id,
                     .zone = hit->zone};
    array_push(world->arena, &world->impacts, impact);
    if (victim.id)
        bodies_strike(world, victim.slot, hit->position,
                      vec3_scale(vec3_normalized(projectile->velocity), projectile->impulse));
    if (!actor_find(world, projectile->source)) return;
    Event event = {EVENT_HIT, projectile->source, victim, hit->position, hit->normal, "",
                   0,         projectile->id};
    const char *zone = impact_zone(world, &impact);
    if (zone) snprintf(event.label, sizeof event.label, "%s", zone);
    world_queue(world, event);
}

// Turns one unit vector towards another, by at most `angle` radians.
static Vec3 turned_towards(Vec3 way, Vec3 wanted, float angle) {
    float along = vec3_dot(way, wanted);
    if (along >= cosf(minf(angle, (float)PI))) return wanted;
    Vec3 aside = vec3_add_scaled(wanted, way, -along);
    if (vec3_length(aside) < 1e-3f) // straight behind it, so any way round will do
        aside = vec3_cross(way, fabsf(way.y) < 0.9f ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0});
    return vec3_normalized(
        vec3_add_scaled(vec3_scale(way, cosf(angle)), vec3_normalized(aside), sinf(angle)));
}

// It heads for the middle of an actor, and flies straight on once that is dead or gone.
static void home(const World *world, Projectile *projectile) {
    const Actor *actor = actor_find(world, projectile->target.actor);
    if (projectile->target.actor.id && !(actor && actor->alive)) {
        projectile->turn_speed = 0;
        return;
    }
    Vec3 goal = actor ? zones_middle(world, actor) : projectile->target.point;
    Vec3 way = vec3_normalized(projectile->velocity);
    Vec3 wanted = vec3_normalized(vec3_sub(goal, projectile->position));
    if (vec3_is_zero(way) || vec3_is_zero(wanted)) return;
    way = turned_towards(way, wanted, radians(projectile->turn_speed) * TICK_SECONDS);
    projectile->velocity = vec3_scale(way, vec3_length(projectile->velocity));
}

static RayOptions spared_by(const World *world, const Projectile *projectile) {
    if (projectile->turned_back) return (RayOptions){0};
    RayOptions options = {.ignored = &projectile->source, .ignored_count = 1};
    if (projectile->spares_allies) options.spares_allies_of = actor_find(world, projectile->source);
    return options;
}

// Whether it is still in the air.
static bool fly(World *world, Projectile *projectile) {
    if (projectile->removed || projectile->ticks_left-- <= 0) return false;
    if (projectile->turn_speed > 0) home(world, projectile);
    float fall = projectile->gravity * TICK_SECONDS;
    Vec3 to = vec3_add_scaled(projectile->position, vec3_raised(projectile->velocity, -fall / 2),
                              TICK_SECONDS);
    Ray path = {projectile->position, to, projectile->radius};
    RayHit hit;
    ActorRef victim;
    if (query_ray(world, path, spared_by(world, projectile), &hit, &victim)) {
        land(world, projectile, &hit, victim);
        return false;
    }
    projectile->previous = projectile->position;
    projectile->position = to;
    projectile->velocity.y -= fall;
    return vec3_within(to, WORLD_REACH);
}

void projectiles_step(World *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->impacts.count; i++) {
        if (world->tick - world->impacts.items[i].tick < IMPACT_TICKS)
            world->impacts.items[kept++] = world->impacts.items[i];
    }
    uint32_t first_new = world->impacts.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < world->projectiles.count; i++) {
        if (fly(world, &world->projectiles.items[i]))
            world->projectiles.items[kept++] = world->projectiles.items[i];
    }
    world->projectiles.count = kept;
    for (uint32_t i = first_new; i < world->impacts.count; i++) {
        Impact impact = world->impacts.items[i];
        if (impact.damage > 0 && actor_find(world, impact.victim))
            world->hooks.strike(world->hooks.context, &impact);
    }
}

uint64_t projectiles_hash(const World *world, uint64_t hash) {
    for (uint32_t i = 0; i < world->projectiles.count; i++) {
        const Projectile *shot = &world->projectiles.items[i];
        if (shot->removed) continue;
        hash = hash_value(hash_value(hash, shot->position), shot->velocity);
        if (shot->radius > 0) hash = hash_value(hash, shot->radius);
        if (shot->turned_back) hash = hash_u64(hash, shot->source.id);
        if (shot->turn_speed == 0) continue;
        hash = hash_value(hash_value(hash, shot->turn_speed), shot->target.point);
        hash = hash_u64(hash, shot->target.actor.id);
    }
    return hash;
}
