#include "sim/world.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/actor/riding.h"
#include "sim/actor_lifecycle.h"
#include "sim/animation/animation.h"
#include "sim/bodies/bodies.h"
#include "sim/light/meter.h"
#include "sim/movement/doors.h"
#include "sim/movement/traffic.h"
#include "sim/noise/noise.h"
#include "sim/platforms/parents.h"
#include "sim/platforms/platforms.h"
#include "sim/projectiles.h"
#include "sim/ragdoll/ragdoll.h"
#include "sim/senses/senses.h"
#include "sim/senses/sight.h"

#include <stdlib.h>

#define ARENA_SIZE ((size_t)2 << 30)

World *world_create(int threads, Error *error) {
    Arena *arena = arena_create(ARENA_SIZE, error);
    if (!arena) return NULL;
    World *world = arena_alloc(arena, sizeof *world);
    world->arena = arena;
    world->grid = grid_create(arena);
    world->sight_blockers = grid_create(arena);
    world->obstacles = grid_create(arena);
    world->zoned = grid_create(arena);
    world->resources = heap_alloc(1, sizeof *world->resources);
    world->resources->threads = threads;
    world->resources->poser.world = world;
    world->resources->pool = thread_pool_create(threads);
    world->resources->physics = physics_create(TICK_SECONDS);
    world->resources->level =
        level_create(&(Geometry){0}, DEFAULT_LIMITS, DEFAULT_LIGHTING, threads);
    uint32_t player_team;
    world_team(world, "player", &player_team);
    return world;
}

void world_destroy(World *world) {
    if (!world) return;
    Resources *resources = world->resources;
    physics_destroy(resources->physics);
    level_free(resources->level);
    model_cache_free(&resources->models);
    bone_shape_cache_free(&resources->bone_shapes);
    array_free(NULL, &resources->grid_hits);
    poser_free(&resources->poser);
    crowd_free(&resources->crowd);
    sight_free(&resources->sight);
    light_meter_free(resources->light_meter);
    noise_free(resources->acoustics);
    thread_pool_destroy(resources->pool);
    profile_destroy(resources->profile);
    array_free(NULL, &resources->deferred);
    array_free(NULL, &resources->busy);
    array_free(NULL, &resources->found);
    array_free(NULL, &resources->chosen);
    array_free(NULL, &resources->members);
    array_free(NULL, &resources->points);
    free(resources);
    arena_destroy(world->arena);
}

void world_set_level(World *world, Level *level) {
    Resources *resources = world->resources;
    bodies_forget(world);
    sight_expire(world);
    actors_clear(world);
    world->events.count = world->projectiles.count = world->impacts.count = world->decals.count = 0;
    world->effects.count = 0;
    world->noises.count = 0;
    world->tick = 0;
    memset(world->demands, 0, sizeof world->demands);
    level->serial = resources->level->serial + 1;
    level_inherit(level, resources->level);
    level_free(resources->level);
    resources->level = level;
    physics_set_level(resources->physics, geometry_triangles(&level->geometry));
}

void world_tick(World *world) {
    world_begin_pass(world, PASS_SIGHT);
    world->tick++;
    input_take(&world->input);
    actors_sweep(world);
    sight_step(world);
    world_begin_pass(world, PASS_EVENTS);
    world->hooks.think(world->hooks.context);
    sight_expire(world);
    actors_sweep(world);
    world_begin_pass(world, PASS_TRAVEL);
    platforms_step(world);
    traffic_step(world);
    world_begin_pass(world, PASS_BODIES);
    bodies_step(world);
    world_begin_pass(world, PASS_ANIMATION);
    animation_step(world);
    parents_step(world);
    world_begin_pass(world, PASS_TOUCH);
    senses_touch(world);
    world_begin_pass(world, PASS_PROJECTILES);
    projectiles_step(world);
    profile_end_tick(world->resources->profile, world->tick, world->order.count);
    if (world->tick % REBUILD_TICKS == 0) world_settle(world);
}

void world_settle(World *world) {
    doors_update(world);
    bodies_forget(world);
}

bool world_can_be_copied(const World *world) {
    return physics_journal(world->resources->physics, &(PhysicsJournal){0}) && !world->doors_stale;
}

// A navmesh depends only on the list of doors, so the routes in the arena are good again after it.
void world_restored(World *world, PhysicsJournal journal) {
    physics_repeat(world->resources->physics, journal);
    level_set_doors(world_level(world), (DoorList){world->doors.items, world->doors.count});
}

static uint64_t hash_actor(uint64_t hash, const Actor *actor, const Motion *motion) {
    hash = hash_u64(hash, actor->id);
    if (actor->animator) hash = animation_hash(hash, actor->animator);
    if (actor->animator && actor->animator->hidden)
        hash = hash_u64(hash, actor->animator->hidden->hash);
    if (actor_ragdoll(actor)) hash = ragdoll_hash(hash, actor_ragdoll(actor));
    if (motion->riding) hash = riding_hash(hash, motion);
    hash = hash_value(hash_value(hash, actor->pose), actor->velocity);
    hash = hash_u64(hash_value(hash, actor->health), actor->alive);
    hash = hash_u64(hash_u64(hash, motion->intent), motion->status);
    hash = hash_u64(hash_value(hash, motion->goal.point), motion->goal.actor.id);
    return hash_value(hash_value(hash, motion->drive), motion->spin);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = hash_u64(world_level(world)->geometry.hash, (uint64_t)world->tick);
    for (uint32_t i = 0; i < world->order.count; i++) {
        uint32_t slot = world->order.items[i];
        if (world->actors.items[slot].id)
            hash = hash_actor(hash, &world->actors.items[slot], &world->motions.items[slot]);
    }
    hash = projectiles_hash(world, hash);
    return hash;
}

bool world_team(World *world, const char *name, uint32_t *team) {
    for (*team = 0; *team < world->team_count; ++*team) {
        if (strcmp(world->teams[*team], name) == 0) return true;
    }
    if (world->team_count == MOST_TEAMS || strlen(name) >= TEAM_NAME_SIZE) return false;
    memcpy(world->teams[world->team_count++], name, strlen(name) + 1);
    return true;
}
