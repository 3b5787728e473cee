#include "audio/sources.h"

#include "sim/actor/actor.h"
#include "sim/world.h"

#include <stdlib.h>

enum { MOST_WAITING = 8192, KEPT_WAITING = 1024 };

// What the far ear loses of a sound from straight to one side.
#define HEAD_SHADOW 0.7f

// Of two that are as near, the newer is first.
static int compare_ranks(const void *first, const void *second) {
    const SoundSource *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->order < b->order) - (a->order > b->order);
}

static bool is_left_behind(const SoundSource *source, const World *world) {
    return source->options.placed && source->level != world_level(world)->serial;
}

void sources_rank(Sources *sources, const World *world) {
    for (uint32_t i = 0; i < sources->all.count; i++) {
        SoundSource *source = &sources->all.items[i];
        SoundOptions *options = &source->options;
        float distance = 0;
        if (options->placed && !is_left_behind(source, world))
            distance = vec3_distance(place_position(world, &options->place), sources->listener);
        source->rank = distance < options->range && options->volume > 0 ? distance : INFINITY;
    }
    if (sources->all.count)
        qsort(sources->all.items, sources->all.count, sizeof(SoundSource), compare_ranks);
}

// It goes by where the listener last was, so it keeps far more than will be heard.
static void thin_out(Sources *sources, const World *world) {
    sources_rank(sources, world);
    uint32_t kept = KEPT_WAITING;
    for (uint32_t i = kept; i < sources->all.count; i++) {
        const SoundSource *source = &sources->all.items[i];
        if (source->slot < 0)
            recording_release(source->recording);
        else
            sources->all.items[kept++] = *source;
    }
    sources->all.count = kept;
}

void sources_add(Sources *sources, const World *world, Recording *recording, SoundOptions options) {
    if (sources->all.count >= MOST_WAITING) thin_out(sources, world);
    SoundSource source = {.options = options,
                          .recording = recording_hold(recording),
                          .level = world_level(world)->serial,
                          .order = sources->added++,
                          .slot = -1};
    array_push(NULL, &sources->all, source);
}

static void aim(const Sources *sources, const SoundSource *source, Voice *voice) {
    const SoundOptions *options = &source->options;
    float gain = isinf(source->rank) ? 0 : options->volume * (1 - source->rank / options->range);
    Vec3 offset = options->placed ? vec3_sub(options->place.point, sources->listener) : (Vec3){0};
    float side = HEAD_SHADOW * vec3_dot(offset, sources->right) / maxf(vec3_length(offset), 1);
    voice->wanted_gain[0] = gain * minf(1 - side, 1);
    voice->wanted_gain[1] = gain * minf(1 + side, 1);
    voice->held = sources->paused && options->of_world;
    if (voice->at > 0) return;
    for (int ear = 0; ear < 2; ear++) voice->gain[ear] = voice->held ? 0 : voice->wanted_gain[ear];
}

static void voice_free(Voice *voice) {
    recording_release(voice->recording);
    *voice = (Voice){0};
}

// Whether it still has a use. `kept` are the nearer sources that do.
static bool is_wanted(const Sources *sources, uint32_t kept, const SoundSource *source,
                      const World *world, const Voice *voices) {
    if (kept == VOICES || is_left_behind(source, world)) return false;
    if (source->slot >= 0) {
        const Voice *voice = &voices[source->slot];
        bool abandoned = voice->held && source->level != world_level(world)->serial;
        return !abandoned && !voice_has_ended(voice);
    }
    int copies = 0;
    for (const SoundSource *other = sources->all.items; other < sources->all.items + kept; other++)
        copies += other->slot < 0 && other->recording == source->recording &&
                  other->options.pitch == source->options.pitch;
    return copies < MOST_IN_UNISON;
}

// Fades out each voice that has no source, and frees it once that is done.
static void retire_voices(const Sources *sources, Voice *voices) {
    bool owned[VOICE_SLOTS] = {0};
    for (uint32_t i = 0; i < sources->all.count; i++) {
        if (sources->all.items[i].slot >= 0) owned[sources->all.items[i].slot] = true;
    }
    for (int slot = 0; slot < VOICE_SLOTS; slot++) {
        Voice *voice = &voices[slot];
        if (!voice->recording || owned[slot]) continue;
        voice->held = true;
        if (voice->at == 0 || voice_is_silent(voice) || voice_has_ended(voice)) voice_free(voice);
    }
}

// With every slot still fading, the source waits for the next update.
static void give_voice(SoundSource *source, Voice *voices) {
    for (int slot = 0; source->slot < 0 && slot < VOICE_SLOTS; slot++) {
        if (voices[slot].recording) continue;
        double step = source->recording->format.rate * source->options.pitch / MIX_RATE;
        voices[slot] = (Voice){.recording = source->recording, .step = step};
        source->slot = slot;
    }
}

void sources_update(Sources *sources, const World *world, Voice voices[VOICE_SLOTS]) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->all.count; i++) {
        SoundSource *source = &sources->all.items[i];
        if (is_wanted(sources, kept, source, world, voices))
            sources->all.items[kept++] = *source;
        else if (source->slot < 0)
            recording_release(source->recording);
    }
    sources->all.count = kept;
    retire_voices(sources, voices);
    for (uint32_t i = 0; i < kept; i++) {
        SoundSource *source = &sources->all.items[i];
        give_voice(source, voices);
        if (source->slot >= 0) aim(sources, source, &voices[source->slot]);
    }
}

void sources_free(Sources *sources, Voice voices[VOICE_SLOTS]) {
    for (uint32_t i = 0; i < sources->all.count; i++) {
        if (sources->all.items[i].slot < 0) recording_release(sources->all.items[i].recording);
    }
    array_free(NULL, &sources->all);
    for (int slot = 0; slot < VOICE_SLOTS; slot++) voice_free(&voices[slot]);
}
