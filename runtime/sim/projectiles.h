// Projectiles are rays swept along their flight, so none passes through a thin wall.
#pragma once

#include "sim/state/state.h"

// How long `world->impacts` keeps each one.
enum { IMPACT_TICKS = 18 };

// There must be fewer than MOST_PROJECTILES.
void projectiles_fire(World *world, Projectile projectile, double lifetime);

// NULL once it has landed, run out or been removed. Firing another moves them all.
Projectile *projectiles_find(const World *world, int64_t id);
// Drops those that are marked as removed. A step does so too.
void projectiles_sweep(World *world);

// A turn of more than 90 degrees deflects it: it stops homing, and can hit its source.
void projectile_set_velocity(const World *world, Projectile *projectile, Vec3 velocity);
// From now on it is as if that actor had fired it.
void projectile_set_source(Projectile *projectile, ActorRef source);

// The name of the zone that was hit, or NULL.
const char *impact_zone(const World *world, const Impact *impact);

uint64_t projectiles_hash(const World *world, uint64_t hash);

// Moves them all, and only then hands each blow to the scripts.
void projectiles_step(World *world);
