// Where an actor is looking. Its aim is worked out only every few ticks, and its bones only when a
// pose is asked for, so that a crowd can stare at next to no cost.
#pragma once

#include "sim/state/posing.h"
#include "sim/state/state.h"

enum { GAZE_PERIOD = 6 };

// NULL ends it. An actor is looked in the eye. Fails if the looker has no model, or that no head.
bool gaze_look_at(World *world, uint32_t slot, const Place *place);
// The actor must have a model. This gives it a gaze, which is at rest if it had none.
Gaze *gaze_for(World *world, uint32_t slot);

// For when `gaze_ticks` has come down to 0.
void gaze_update(const World *world, const Actor *actor);

// The actor's `gaze_ticks` must not be 0.
void gaze_apply(const Actor *actor, float ago, Affine *pose);
uint64_t gaze_hash(uint64_t hash, const Gaze *gaze);
