// How a sound or a piece of music is to be played.
#pragma once

#include "sim/state/state.h"

// A sound is decoded once, whole. Music stays as its file was, and is decoded as it plays.
typedef enum { AUDIO_SOUND, AUDIO_MUSIC } AudioKind;

typedef enum { BUS_MASTER, BUS_EFFECTS, BUS_MUSIC, BUSES } Bus;

typedef struct {
    Place place;
    float range, volume, pitch;
    bool placed;   // otherwise it is heard alike everywhere
    bool of_world; // it waits while the game is paused
} SoundOptions;

typedef struct {
    float fade; // seconds
    float volume;
    bool loop;
} MusicOptions;
