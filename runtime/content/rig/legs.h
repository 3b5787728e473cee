// Finds a model's legs, and stands it on ground that is not level.
#pragma once

#include "content/rig/ik_chain.h"

enum { MOST_LEGS = 8 };

typedef struct {
    int count;
    IkChain limbs[MOST_LEGS];
} Legs;

// The ground under one foot, in the model's space. A zeroed one leaves the foot as it is.
typedef struct {
    float height;  // above the floor that the clip was made for
    float support; // the same, for the body to follow: no higher, and without its steps
    Vec3 normal;
} Foothold;

// A humanoid's two. Otherwise each limb of two bones or more that ends near the ground, in a node
// with "foot", "paw", "hoof" or "hand" in its name.
void legs_find(Legs *legs, const Model *model);
// How far the pose has raised that foot from where it rests.
float leg_lift(const IkChain *leg, const Model *model, const Affine *pose);
// The middle of the sole, on the floor that the clip was made for.
Vec3 leg_footprint(const IkChain *leg, const Affine *pose);

// Lowers or raises the body, tilts one that has more than two legs, and bends each leg so that
// its foot is as far above its foothold as it was above the floor.
void legs_stand(const Legs *legs, const Model *model, Affine *pose, const Foothold *footholds);
