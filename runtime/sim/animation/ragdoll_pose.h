// Poses a model as its ragdoll lies, or on the way from there back to its clips.
#pragma once

#include "sim/state/ragdoll.h"
#include "sim/state/state.h"

// NULL unless it is limp or rising.
static inline Ragdoll *actor_ragdoll(const Actor *actor) {
    return actor->animator ? actor->animator->ragdoll : NULL;
}

// For one that is known to have one.
static inline Ragdoll *ragdoll_of(const Actor *actor) {
    return actor->animator->ragdoll;
}

static inline bool actor_is_limp(const Actor *actor) {
    return actor_ragdoll(actor) && actor_ragdoll(actor)->phase != RAGDOLL_RISING;
}

// Replaces each node in the model's space. Only one that is rising reads what was there. Fails
// between a reload of its model and `ragdoll_refit`.
bool ragdoll_pose(const Actor *actor, float ago, Affine *pose);
