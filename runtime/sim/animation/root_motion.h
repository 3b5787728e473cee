// Starts and ends the time in which a clip moves its actor. clip_travel.h takes the steps.
#pragma once

#include "sim/state/posing.h"
#include "sim/state/state.h"

// For when the whole body has been given a clip, or new settings for it. `began` says whether the
// clip that was `now` has become `before`, and `wanted` whether it is to have root motion. `warp`
// may be NULL.
void root_motion_follow(World *world, uint32_t slot, bool began, bool wanted, const Warp *warp);
// Finds its clips' paths again, after a load or a change of its model. If the clip is gone, it
// ends.
void root_motion_restore(World *world, uint32_t slot);
// Gives the actor back to its own orders.
void root_motion_end(World *world, uint32_t slot);

// The path of the clip that it plays with root motion, or NULL.
static inline const RootPath *animation_root_path(const Actor *actor) {
    const Playing *now = actor->animator ? &actor->animator->layers[0].now : NULL;
    return now && now->clip && now->root_motion ? &actor->animator->root_motion->now : NULL;
}

uint64_t root_motion_hash(uint64_t hash, const RootMotion *root);
