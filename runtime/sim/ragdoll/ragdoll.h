// Makes an actor limp, and has it get up again. step.h moves the limbs.
#pragma once

#include "sim/animation/ragdoll_pose.h"

typedef struct {
    Vec3 impulse;         // in newton seconds
    const Vec3 *position; // where it strikes, or NULL for all over
    float stiffness;      // as in LimbSource; it counts only for one that is not yet limp
} RagdollRequest;

// It starts from the actor's pose and velocity. One that is limp already is woken and struck. Fails
// unless it has a model with bones.
bool ragdoll_start(World *world, uint32_t slot, const RagdollRequest *request);
// These do nothing to an actor that is not limp.
void ragdoll_rise(World *world, uint32_t slot);
void ragdoll_push(World *world, uint32_t slot, Vec3 velocity);
void ragdoll_wake(World *world, uint32_t slot);
// It stays as it lies, until it is woken.
void ragdoll_freeze(World *world, uint32_t slot);

// For when its model changes or it is removed. Gives whether it was limp.
bool ragdoll_release(World *world, uint32_t slot);
// Takes its limbs out of Bullet.
void ragdoll_withdraw(World *world, Ragdoll *ragdoll);
// Works out the limbs again, for one whose model or scale has changed. The root stays as it lies.
void ragdoll_refit(World *world, uint32_t slot);

// For loading a save. The first gives an empty ragdoll, or NULL as `ragdoll_start` fails. The
// second follows once all is filled in but `phase`, `limbs`, `bodies` and `shown`.
Ragdoll *ragdoll_begin_load(World *world, uint32_t slot);
void ragdoll_end_load(World *world, uint32_t slot, RagdollPhase phase, uint32_t limb_count);
// A ragdoll fits any model for which this is the same.
uint64_t ragdoll_skeleton(const Model *model);

uint64_t ragdoll_hash(uint64_t hash, const Ragdoll *ragdoll);
