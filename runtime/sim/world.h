// A world's life, and its tick.
#pragma once

#include "sim/state/state.h"

// It starts with an empty level. `threads` changes only how fast things are, never the result.
World *world_create(int threads, Error *error);
void world_destroy(World *world);

// Takes the level, removes every actor, projectile and event, and sets the tick to 0.
void world_set_level(World *world, Level *level);

void world_tick(World *world);

// Drops what only Bullet knows, so that a copy of the arena taken next says all there is to say.
// Every 400th tick ends with it. It can change what follows, so a replay must call it too.
void world_settle(World *world);
// Whether, without that, a copy of the arena and of Bullet's journal would say it all.
bool world_can_be_copied(const World *world);
// Brings what is outside the arena into line with such copies, once the arena's has been put back.
// The level must be the one that the world had then.
void world_restored(World *world, PhysicsJournal journal);

// Of the level, the tick, and the place, motion and health of everything in the world.
uint64_t world_hash(const World *world);

// Finds or adds a team. Fails if there are too many, or the name is too long.
bool world_team(World *world, const char *name, uint32_t *team);
