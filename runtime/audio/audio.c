#include "audio/audio.h"

#include "audio/bank.h"
#include "audio/device.h"
#include "audio/sources.h"
#include "base/heap.h"
#include "base/log.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

// Seconds, when a reload changes the music's file, or a device comes.
#define RELOAD_FADE 0.2f
// Seconds between looks for a device. A look holds up a frame, so a slow one is made less often.
#define SHORTEST_WAIT 1.0
#define LONGEST_WAIT 10.0
#define WAIT_PER_SECOND_SPENT 100

struct Audio {
    Device device;
    Mixer mixer;      // shared with the device's thread
    bool silent;      // nothing mixes, so no sound would ever end
    double next_look; // for a device, while it is silent
    Bank bank;
    Sources sources;
    float volumes[BUSES];
    struct {
        char *path;
        Recording *recording;
        MusicOptions options;
        bool waiting; // for the mixer to be told
    } music;
};

Audio *audio_open_offline(void) {
    Audio *audio = heap_alloc(1, sizeof *audio);
    mixer_init(&audio->mixer);
    memcpy(audio->volumes, audio->mixer.volumes, sizeof audio->volumes);
    return audio;
}

Audio *audio_open(void) {
    Audio *audio = audio_open_offline();
    Error error;
    audio->device = device_open(&audio->mixer, &error);
    audio->silent = !audio->device;
    audio->next_look = clock_seconds() + SHORTEST_WAIT;
    if (audio->silent)
        log_line("aggro: playing without sound: %.*s", (int)strcspn(error.message, "\n"),
                 error.message);
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio) return;
    device_close(audio->device);
    sources_free(&audio->sources, audio->mixer.voices);
    music_free(&audio->mixer.music);
    recording_release(audio->music.recording);
    free(audio->music.path);
    bank_free(&audio->bank);
    free(audio);
}

bool audio_load(Audio *audio, const char *path, AudioKind kind, Error *error) {
    Bank passing = {0};
    bool loaded = bank_get(audio ? &audio->bank : &passing, path, kind, error);
    bank_free(&passing);
    return loaded;
}

static Recording *recording_of(Audio *audio, const char *path, AudioKind kind) {
    Error error;
    return path && !audio->silent ? bank_get(&audio->bank, path, kind, &error) : NULL;
}

void audio_play(Audio *audio, const World *world, const char *path, SoundOptions options) {
    Recording *recording = recording_of(audio, path, AUDIO_SOUND);
    if (recording) sources_add(&audio->sources, world, recording, options);
}

static void choose_music(Audio *audio, Recording *recording) {
    recording_hold(recording);
    recording_release(audio->music.recording);
    audio->music.recording = recording;
    audio->music.waiting = true;
}

void audio_set_music(Audio *audio, const char *path, MusicOptions options) {
    free(audio->music.path);
    audio->music.path = path ? heap_string(path) : NULL;
    audio->music.options = options;
    choose_music(audio, recording_of(audio, path, AUDIO_MUSIC));
}

void audio_set_volume(Audio *audio, Bus bus, float volume) {
    audio->volumes[bus] = volume;
}

void audio_pause(Audio *audio, bool paused) {
    audio->sources.paused = paused;
}

// Takes up the music that was last asked for, if that is not what is playing.
static void renew_music(Audio *audio) {
    Recording *recording = recording_of(audio, audio->music.path, AUDIO_MUSIC);
    if (recording == audio->music.recording) return;
    audio->music.options.fade = RELOAD_FADE;
    choose_music(audio, recording);
}

// Music waits where it is. Sounds would come too late, so they end.
static void lose_device(Audio *audio) {
    device_close(audio->device);
    audio->device = 0;
    audio->silent = true;
    sources_free(&audio->sources, audio->mixer.voices);
}

static void look_for_device(Audio *audio) {
    double began = clock_seconds();
    if (began < audio->next_look) return;
    audio->device = device_open(&audio->mixer, &(Error){0});
    audio->silent = !audio->device;
    double now = clock_seconds();
    audio->next_look =
        now + fmin(SHORTEST_WAIT + WAIT_PER_SECOND_SPENT * (now - began), LONGEST_WAIT);
    if (audio->device) renew_music(audio);
}

void audio_listen(Audio *audio, const World *world, Vec3 position, Vec3 right) {
    Mixer *mixer = &audio->mixer;
    if (audio->device && !device_plays(audio->device)) lose_device(audio);
    if (audio->silent) look_for_device(audio);
    audio->sources.listener = position;
    audio->sources.right = right;
    sources_rank(&audio->sources, world);
    device_lock(audio->device);
    sources_update(&audio->sources, world, mixer->voices);
    memcpy(mixer->wanted_volumes, audio->volumes, sizeof audio->volumes);
    music_sweep(&mixer->music);
    if (audio->music.waiting)
        audio->music.waiting =
            !music_change(&mixer->music, audio->music.recording, audio->music.options);
    device_unlock(audio->device);
}

void audio_mix(Audio *audio, float *samples, size_t frames) {
    mixer_mix(&audio->mixer, samples, frames);
}

bool audio_prepare_reload(Audio *audio, Error *error) {
    return !audio || bank_prepare_reload(&audio->bank, error);
}

void audio_finish_reload(Audio *audio, bool keep) {
    if (!audio) return;
    bank_finish_reload(&audio->bank, keep);
    renew_music(audio);
}
