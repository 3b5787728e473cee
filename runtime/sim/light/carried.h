// The lights that actors carry. The world lists them apart, so the rest pay nothing.
#pragma once

#include "sim/light/lamp.h"
#include "sim/state/state.h"

// The light's position is in the actor's space. NULL puts it out.
void carried_set(World *world, uint32_t slot, const Light *light);

// How a light is held.
typedef struct {
    Vec3 light; // where it would be, if nothing were in the way
    Vec3 body;  // what it is held out from, or a fixed carrier's feet; or else the same
    bool fixed; // it may be inside a fitting of the level's
} Grip;

// While its carrier has that pose.
Grip carried_grip(const World *world, const CarriedLight *carried, Pose pose);

// A light that is held out stops short of any wall, and one that hangs stays under the ceiling.
// `solid` is the level's casters.
Lamp carried_lamp(const Bvh *solid, const CarriedLight *carried, Grip grip);
// And this stops it short of any door. `scratch` is a heap array.
void carried_mind_doors(const World *world, Grip grip, IndexArray *scratch, Lamp *lamp);
