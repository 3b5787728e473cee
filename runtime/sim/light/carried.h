// The lights that actors carry. The world lists them apart, so the rest pay nothing.
#pragma once

#include "sim/light/lamp.h"
#include "sim/state/state.h"

// The light's position is in the actor's space. NULL puts it out.
void carried_set(World *world, uint32_t slot, const Light *light);

// Where it shines from while its carrier has that pose. `solid` is the level's casters. One that is
// held out further than the body goes stops short of any wall or door.
Lamp carried_lamp(const World *world, const Bvh *solid, const CarriedLight *carried, Pose pose);
