// Where each sound is, which sounds get a voice, and how loud each is in either ear.
#pragma once

#include "audio/mixer.h"
#include "sim/state/state.h"

// Copies of one sound that start together add up to one that is only louder, so few are played.
enum { MOST_IN_UNISON = 4 };

typedef struct {
    SoundOptions options;
    Recording *recording; // held here until it has a voice
    uint64_t level, order;
    float rank; // its distance, or infinity if it cannot be heard
    int slot;   // -1 until it has a voice
} SoundSource;

// Zeroed, it is empty.
typedef struct {
    ARRAY(SoundSource) all;
    uint64_t added;
    Vec3 listener, right;
    bool paused;
} Sources;

// Only notes it, for `sources_update`.
void sources_add(Sources *sources, const World *world, Recording *recording, SoundOptions options);
// Follows the actors, and puts the nearest first. It does not touch the mixer.
void sources_rank(Sources *sources, const World *world);
// After `sources_rank`: gives the first VOICES a voice each, and fades out the others.
void sources_update(Sources *sources, const World *world, Voice voices[VOICE_SLOTS]);
void sources_free(Sources *sources, Voice voices[VOICE_SLOTS]);
