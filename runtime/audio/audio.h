// Plays sounds from places in the world, with SDL_mixer. It reads the world, and never writes it.
#pragma once

#include "sim/state.h"

typedef struct Audio Audio;

// With no sound device it warns once, and gives NULL.
Audio *audio_open(void);
void audio_close(Audio *audio);

// WAV or Ogg. A file that cannot be read is warned of once. With every voice busy, the quietest
// goes.
void audio_play(Audio *audio, const World *world, const char *path, ActorRef source, float range,
                float volume);

// Call it each frame: sounds follow their actors, and the listener.
void audio_listen(Audio *audio, const World *world, Vec3 position, Vec3 right);
