// Projectiles are rays swept along their flight, so none passes through a thin wall.
#pragma once

#include "sim/state/state.h"

// How long `world->impacts` keeps each one.
enum { IMPACT_TICKS = 18 };

// There must be fewer than MOST_PROJECTILES.
void projectiles_fire(World *world, Projectile projectile, double lifetime);

// Moves them all, and only then hands each blow to the scripts.
void projectiles_step(World *world);
