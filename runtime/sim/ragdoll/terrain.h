// What a ragdoll can lie on or strike: the level, fixed actors, and props at rest.
#pragma once

#include "sim/state/ragdoll.h"
#include "sim/state/state.h"

enum { MOST_TERRAIN_ACTORS = 32 };

typedef struct {
    const World *world;
    Bounds bounds; // all that the ragdoll could touch in one step
    uint32_t slots[MOST_TERRAIN_ACTORS], count;
} Terrain;

Terrain terrain_around(const World *world, const Ragdoll *ragdoll);
Terrain terrain_within(const World *world, Bounds bounds);

// Whether what is there has fallen out of the level, and should fall no further.
bool terrain_is_left_behind(const World *world, Vec3 place);

// A line leaves an actor that it starts in.
bool terrain_hit(const Terrain *terrain, Vec3 from, Vec3 to, RayHit *hit);
