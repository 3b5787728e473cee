// Moves a shape as far as the level and the solid fixed actors allow, with no navmesh and no
// Bullet.
#pragma once

#include "collide/plan.h"
#include "sim/state/state.h"

// A creature, as an upright cylinder.
typedef struct {
    const World *world;
    float radius, height;
    float step;       // what is lower than this is floor, and no wall
    ActorRef ignored; // a platform, with its parts and the fixed actors that it carries
    uint32_t id;      // its own
} Clearance;

Clearance clearance_of(const World *world, uint32_t slot);

// An actor from above: its box, or its circle.
Plan clearance_plan(const Actor *actor);

// Where the feet are after a level move, sliding along walls. One that is in a wall comes out by up
// to `relief`.
Vec3 clearance_slide(const Clearance *body, Vec3 feet, Vec3 move, float relief);
// How much of a rise or a drop it has room for. Only its core counts.
float clearance_lift(const Clearance *body, Vec3 feet, float rise);

// How much of a move a loose prop has room for, sliding along what it meets.
Vec3 clearance_slide_prop(const Clearance *body, const Shape *shape, Vec3 move);
