// Plays sounds and music. It reads the world, and never writes it. Call it from one thread: what is
// asked for takes effect at the next `audio_listen`, so asking never waits for the mixer.
#pragma once

#include "audio/options.h"

typedef struct Audio Audio;

// With no sound device it warns, in one line, and everything goes on in silence. While it has
// none, or has lost its own, it looks for the system's default now and then.
Audio *audio_open(void);
// With no device: the caller takes the samples, with `audio_mix`.
Audio *audio_open_offline(void);
// Accepts NULL.
void audio_close(Audio *audio);

// Whether the file can be played. `audio` keeps it ready, and may be NULL.
bool audio_load(Audio *audio, const char *path, AudioKind kind, Error *error);

// These two play nothing for a file that `audio_load` refuses. NULL is no music.
void audio_play(Audio *audio, const World *world, const char *path, SoundOptions options);
void audio_set_music(Audio *audio, const char *path, MusicOptions options);

// From 0 to 1.
void audio_set_volume(Audio *audio, Bus bus, float volume);
// Holds the world's sounds where they are. Music and other sounds go on.
void audio_pause(Audio *audio, bool paused);

// Call it each frame, paused or not: sounds start, and follow their actors and the listener.
void audio_listen(Audio *audio, const World *world, Vec3 position, Vec3 right);
// For `audio_open_offline`. Writes left and right in turn, 48,000 times a second.
void audio_mix(Audio *audio, float *samples, size_t frames);

// Decodes again each loaded file whose bytes have changed, and swaps nothing. Fails, naming the
// file, if one no longer decodes; one that was deleted is no failure. Both accept a NULL `audio`.
bool audio_prepare_reload(Audio *audio, Error *error);
// Ends any `audio_prepare_reload`, failed or not. If kept, failures are forgotten and changed music
// starts again. A sound that is playing ends as it began.
void audio_finish_reload(Audio *audio, bool keep);
