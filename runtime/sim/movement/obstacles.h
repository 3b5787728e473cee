// The props that are in a mover's way: those that are fixed, and those too heavy for it to shove.
// Any thread may ask.
#pragma once

#include "nav/bypass.h"
#include "sim/state/state.h"

typedef struct {
    const World *world;
    NavSize size;
    float strength;      // the heaviest loose prop that is not in its way
    bool only_doors;     // it walks through all else
    bool opens_doors;    // a door that it can open is not in its way
    const Place *goal;   // what is or holds this is not in its way; it may be NULL
    const NavMesh *mesh; // its own, for the leaps that were found there
} Mover;

Mover obstacles_mover(const World *world, uint32_t slot);
// The same, as it plans a way to its goal. It is warier once a light prop has failed to budge.
Mover obstacles_planner(const World *world, uint32_t slot);

// Creatures that stand still do not count. Nor does a prop that has closed round the ray's start.
bool obstacles_first_hit(const Mover *mover, Ray ray, RayHit *hit);
// The same, as a `RayTest`.
bool obstacles_block(const void *mover, Ray ray);

// The arc between two points of a navmesh. Fails if the level leaves none, or a prop is in it.
bool obstacles_find_leap(const Mover *mover, Segment ends, Leap *leap);
// Whether it could cross a link of its navmesh now, be that the level's or a found leap.
bool obstacles_allow_leap(const Mover *mover, uint32_t link, Segment ends);

// What it must walk round on that navmesh. The mover must outlast the result.
ObstacleSet obstacles_on_mesh(const Mover *mover, const NavMesh *mesh);

// It changes when a prop within the bounds has come, gone, or come to rest somewhere else.
uint32_t obstacles_fingerprint(const Mover *mover, Bounds bounds);
