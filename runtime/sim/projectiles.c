#include "sim/projectiles.h"

#include "sim/actor/actor.h"
#include "sim/actor/query.h"
#include "sim/bodies/bodies.h"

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
    projectile.position = start_of(world, &projectile);
    projectile.previous = projectile.position;
    projectile.ticks_left = (int64_t)ceil(fmin(lifetime, 1e9) * TICK_RATE - 1e-6);
    array_push(world->arena, &world->projectiles, projectile);
}

static void land(World *world, const Projectile *projectile, const RayHit *hit, ActorRef victim) {
    if (victim.id)
        bodies_strike(world, victim.slot, hit->position,
                      vec3_scale(vec3_normalized(projectile->velocity), projectile->impulse));
    if (actor_find(world, projectile->source))
        world_queue(world,
                    (Event){EVENT_HIT, projectile->source, victim, hit->position, hit->normal, ""});
    array_push(world->arena, &world->impacts,
               (Impact){hit->position, hit->normal, victim, projectile->source, projectile->damage,
                        world->tick});
}

// Whether it is still in the air.
static bool fly(World *world, Projectile *projectile) {
    if (projectile->ticks_left-- <= 0) return false;
    float fall = projectile->gravity * TICK_SECONDS;
    Vec3 to = vec3_add_scaled(projectile->position, vec3_raised(projectile->velocity, -fall / 2),
                              TICK_SECONDS);
    RayOptions options = {.ignored = &projectile->source, .ignored_count = 1};
    if (projectile->spares_allies) options.spares_allies_of = actor_find(world, projectile->source);
    RayHit hit;
    ActorRef victim;
    if (query_ray(world, (Ray){projectile->position, to, 0}, options, &hit, &victim)) {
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
