#include "audio/audio.h"

#include "base/heap.h"
#include "base/log.h"
#include "content/files.h"
#include "sim/actor.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>
#include <string.h>

enum { VOICES = 32 };

typedef struct {
    char *path;
    Mix_Chunk *chunk; // NULL if it could not be read
} Sound;

typedef struct {
    Place source;
    float range, volume;
} Voice;

struct Audio {
    ARRAY(Sound) sounds;
    Voice voices[VOICES];
    Vec3 listener, right;
};

Audio *audio_open(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        Mix_OpenAudioDevice(44100, AUDIO_S16SYS, 2, 1024, NULL, 0) != 0) {
        log_line("aggro: playing without sound: %s", SDL_GetError());
        return NULL;
    }
    Mix_AllocateChannels(VOICES);
    return heap_alloc(1, sizeof(Audio));
}

void audio_close(Audio *audio) {
    if (!audio) return;
    Mix_HaltChannel(-1);
    for (uint32_t i = 0; i < audio->sounds.count; i++) {
        Mix_FreeChunk(audio->sounds.items[i].chunk);
        free(audio->sounds.items[i].path);
    }
    array_free(NULL, &audio->sounds);
    Mix_CloseAudio();
    Mix_Quit();
    free(audio);
}

static Mix_Chunk *chunk_for(Audio *audio, const char *path) {
    for (uint32_t i = 0; i < audio->sounds.count; i++) {
        if (strcmp(audio->sounds.items[i].path, path) == 0) return audio->sounds.items[i].chunk;
    }
    Bytes bytes;
    Error error;
    Mix_Chunk *chunk = NULL;
    if (files_read(path, &bytes, &error)) {
        chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes.data, (int)bytes.size), 1);
        if (!chunk) error_set(&error, "%s is damaged or not a sound: %s", path, Mix_GetError());
        free(bytes.data);
    }
    if (!chunk) log_line("aggro: %s", error.message);
    array_push(NULL, &audio->sounds, (Sound){heap_string(path), chunk});
    return chunk;
}

static float loudness(const Audio *audio, const World *world, Voice *voice) {
    return voice->volume *
           maxf(1 - vec3_distance(place_position(world, &voice->source), audio->listener) /
                        voice->range,
                0);
}

static void mix(Audio *audio, const World *world, int channel) {
    Voice *voice = &audio->voices[channel];
    float gain = 255 * loudness(audio, world, voice);
    Vec3 offset = vec3_sub(voice->source.point, audio->listener);
    float side = 0.7f * vec3_dot(offset, audio->right) / maxf(vec3_length(offset), 1);
    Mix_SetPanning(channel, (Uint8)(gain * minf(1 - side, 1)), (Uint8)(gain * minf(1 + side, 1)));
}

void audio_play(Audio *audio, const World *world, const char *path, ActorRef source, float range,
                float volume) {
    Voice voice = {{.actor = source}, range, volume};
    float least = loudness(audio, world, &voice);
    int channel = -1;
    for (int i = 0; least > 0 && i < VOICES; i++) {
        float other = Mix_Playing(i) ? loudness(audio, world, &audio->voices[i]) : 0;
        if (other >= least) continue;
        least = other;
        channel = i;
    }
    Mix_Chunk *chunk = channel < 0 ? NULL : chunk_for(audio, path);
    if (!chunk) return;
    Mix_HaltChannel(channel);
    audio->voices[channel] = voice;
    mix(audio, world, channel);
    Mix_PlayChannel(channel, chunk, 0);
}

void audio_listen(Audio *audio, const World *world, Vec3 position, Vec3 right) {
    audio->listener = position;
    audio->right = right;
    for (int channel = 0; channel < VOICES; channel++) {
        if (Mix_Playing(channel)) mix(audio, world, channel);
    }
}
