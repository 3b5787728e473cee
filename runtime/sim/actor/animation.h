// What each actor's model is playing, and what is attached to it. A tick only advances clocks; a
// pose is worked out when a socket or a picture asks for it.
#pragma once

#include "sim/state/state.h"

typedef struct {
    const Clip *clip; // NULL stops the layer
    bool loop, restart;
    float speed, fade;
    const ModelNode *root; // if given, the clip plays over the whole body's, on this node and below
    Marker markers[MOST_MARKERS]; // in order of time
    int marker_count;
} PlayRequest;

// The actor must have a model. Repeating the clip that is playing changes only its settings.
void animation_play(World *world, uint32_t slot, const PlayRequest *request);
// A NULL model takes off what is there. Fails if there are already MOST_ATTACHMENTS.
bool animation_attach(World *world, uint32_t slot, const Model *model, const ModelNode *socket);
// Gives it one, if it has none.
Animator *animator_for(World *world, uint32_t slot);
// For when its model changes or it is removed.
void animation_release(World *world, uint32_t slot);

// Queues `marker`.
void animation_step(World *world);

// Each node in the model's space, `ago` seconds back. The result lasts until the next call.
const Affine *animation_pose(Poser *poser, const Actor *actor, float ago);
void poser_free(Poser *poser);

// Looks in its own model, and then in those attached to it. Its clips are taken `ago` seconds back.
bool animation_socket(const World *world, const Actor *actor, const char *name, float ago,
                      Vec3 *position);

static inline bool playing_finished(const Playing *playing) {
    return !playing->clip || (!playing->loop && playing->seconds >= playing->clip->seconds - 1e-5);
}
