// Inverse kinematics: finds the limb that ends in a node, and bends it without changing the length
// of any bone.
#pragma once

#include "content/model/model.h"

enum { MOST_CHAIN_BONES = 8 };

typedef struct {
    int bones;                             // 0 if there is no such limb
    uint32_t joints[MOST_CHAIN_BONES + 1]; // from the one that stays put, outwards
    uint32_t tip; // what is to get there: the last joint, or a node below it
    Vec3 bend;    // in the model's space at rest: the way that its middle goes when it is straight
} IkChain;

// A humanoid's arm or leg, for a hand, a foot or a node below one. Otherwise the bones above the
// node, up to where the tree forks.
IkChain ik_chain_ending_in(const Model *model, uint32_t node);
// Bone by bone, in a pose.
float ik_chain_length(const IkChain *limb, const Affine *pose);

// Brings the tip to the target, which is in the model's space, or as near as it goes. The limb
// keeps bending the way that it did.
void ik_chain_solve(const IkChain *limb, const Model *model, Affine *pose, Vec3 target);
