// What the clips, the gaze, the reaches and the attachments of an actor share.
#pragma once

#include "sim/actor/actor.h"

// Gives it one, if it has none.
Animator *animator_for(World *world, uint32_t slot);

static inline bool playing_finished(const Playing *playing) {
    return !playing->clip || (!playing->loop && playing->seconds >= playing->clip->seconds - 1e-5);
}

// Where its clip was that many seconds back, which is at most a tick.
static inline float playing_time(const Playing *playing, float ago) {
    double seconds = playing->seconds - (playing_finished(playing) ? 0 : ago * playing->speed),
           length = playing->clip->seconds;
    if (playing->loop && length > 0 && seconds > length) seconds = fmod(seconds, length);
    return (float)seconds;
}

// How much the clip before still counted then. The layer must be fading.
static inline float layer_fade(const Layer *layer, float ago) {
    return minf((layer->fade_left + ago) / layer->fade, 1);
}

// NULL if it sits just as its socket does.
static inline const Transform *attachment_placement(const Animator *animator, int index) {
    uint32_t placement = animator->attachments[index].placement;
    return placement ? &animator->placements[placement - 1] : NULL;
}

// Where it stood that many seconds back, which is at most a tick.
static inline Pose actor_pose_ago(const Actor *actor, float ago) {
    return actor_pose_between(actor, 1 - ago * TICK_RATE);
}
