// A lamp may sit inside its own fitting, such as a lantern or a brazier, and still shine.
#pragma once

#include "collide/bvh/bvh.h"

// How far from a lamp things are taken for its fitting. That stops short of any wall that faces it.
float fitting_radius(const Bvh *solid, Vec3 lamp);
// The same, but a lamp on the very face of a thin wall does not shine out of its back.
float fitting_radius_mounted(const Bvh *solid, Vec3 lamp);

// The height of the ceiling that a lamp's body pokes through, between its feet and `top`. Infinite
// if there is none, or if it stands on a floor: its light may then be in a brazier of the level's.
float fitting_ceiling(const Bvh *solid, Vec3 feet, float top);
