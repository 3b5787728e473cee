// What each actor's model is playing. A tick only advances clocks; a pose is worked out when a
// socket or a picture asks for it.
#pragma once

#include "sim/animation/animator.h"
#include "sim/state/posing.h"

typedef struct {
    const Clip *clip; // NULL stops the layer
    bool loop, restart, short_named;
    float speed, fade;
    float pace;            // as in `Playing`
    float from;            // seconds into it, if it starts now
    bool root_motion;      // only for the whole body's
    const Warp *warp;      // only with root motion, or NULL
    const ModelNode *root; // if given, the clip plays over the whole body's, on this node and below
    Marker markers[MOST_MARKERS]; // in order of time
    int marker_count;
} PlayRequest;

// The actor must have a model. Repeating the clip that is playing changes only its settings.
void animation_play(World *world, uint32_t slot, const PlayRequest *request);
// For when its model changes or it is removed.
void animation_release(World *world, uint32_t slot);
// For when its model has been reloaded, and its layers have found their clips again.
void animation_refit(World *world, uint32_t slot, const Model *former);
uint64_t animation_hash(uint64_t hash, const Animator *animator);

// Queues `marker`.
void animation_step(World *world);

// Each node in the model's space, `ago` seconds back, which is at most a tick. The clips come
// first, then planted feet, the gaze and the reaches. The result lasts until the next call.
const Affine *animation_pose(Poser *poser, const Actor *actor, float ago);
void poser_free(Poser *poser);
