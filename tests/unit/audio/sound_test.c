// Sounds, by the samples that they are mixed into.
#include "audio/sources.h"
#include "sim/actor_lifecycle.h"
#include "sim/world.h"
#include "tests/unit/audio/listening.h"

#include <sndfile.h>
#include <string.h>
#include <unistd.h>

static const SoundOptions EVERYWHERE = {.range = 20, .volume = 1, .pitch = 1};

static SoundOptions at(float x, float z) {
    return (SoundOptions){{.point = {x, 0, z}}, 10, 1, 1, .placed = true, .of_world = true};
}

static void play(Room *room, const char *name, SoundOptions options) {
    audio_play(room->audio, room->world, room_path(room, name), options);
}

TEST(sound_fades_linearly_as_the_listener_leaves) {
    Room *room = *state;
    room_write(room, "a", (Tone){.seconds = 2});
    room->listener.z = 12;
    play(room, "a", at(0, 0));
    const float distances[] = {12, 0, 2.5f, 5, 9, 10},
                levels[] = {0, 0.5f, 0.375f, 0.25f, 0.05f, 0};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        room->listener.z = distances[i];
        room_settle(room);
        assert_level(room, LEFT, 0, levels[i]);
        assert_level(room, RIGHT, 0, levels[i]);
    }
    assert_true(room->jump < 0.005f);
}

TEST(sound_follows_its_actor_and_stays_where_that_was_removed) {
    Room *room = *state;
    room_write(room, "a", (Tone){0});
    const Traits horn = {.movement = MOVEMENT_NONE, .radius = 0.4f, .height = 1};
    SoundOptions options = at(5, 0);
    options.place.actor = actor_spawn(room->world, &horn, options.place.point, 0);
    play(room, "a", options);
    room_settle(room);
    assert_level(room, LEFT, 0, 0.075f);
    assert_level(room, RIGHT, 0, 0.25f);
    actor_teleport(room->world, 0, (Vec3){-2, 0, 0});
    for (int round = 0; round < 2; round++) {
        room_settle(room);
        assert_level(room, LEFT, 0, 0.4f);
        assert_level(room, RIGHT, 0, 0.12f);
        if (round == 0) actor_remove(room->world, 0);
    }
}

TEST(sound_keeps_its_pitch_and_level_in_every_format) {
    Room *room = *state;
    enum { WAV = SF_FORMAT_WAV, OGG = SF_FORMAT_OGG };
    const int files[][3] = {
        {WAV | SF_FORMAT_PCM_U8, 8000, 1},    {WAV | SF_FORMAT_PCM_16, 11025, 2},
        {WAV | SF_FORMAT_PCM_24, 96000, 2},   {WAV | SF_FORMAT_PCM_32, 192000, 1},
        {WAV | SF_FORMAT_FLOAT, 44100, 2},    {WAV | SF_FORMAT_DOUBLE, 37123, 1},
        {WAV | SF_FORMAT_MS_ADPCM, 22050, 1}, {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 48000, 2},
        {OGG | SF_FORMAT_VORBIS, 44100, 2},   {OGG | SF_FORMAT_VORBIS, 22050, 1},
        {OGG | SF_FORMAT_OPUS, 48000, 1},     {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44100, 2},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char name[] = {(char)('a' + i), 0};
        room_write(room, name,
                   (Tone){.hertz = {400, 700},
                          .seconds = 0.2f,
                          .level = 0.25f,
                          .rate = files[i][1],
                          .channels = files[i][2],
                          .format = files[i][0]});
        play(room, name, EVERYWHERE);
        room_settle(room);
        bool stereo = files[i][2] == 2;
        assert_float_equal(room_level(room, LEFT, 400), 0.25f, 0.015f);
        assert_float_equal(room_level(room, RIGHT, stereo ? 700 : 400), 0.25f, 0.015f);
        assert_level(room, LEFT, 700, 0);
        room_hear(room, 0.2f);
    }
}

TEST(sound_folds_surround_channels_and_drops_what_nobody_hears) {
    Room *room = *state;
    room_write(room, "six", (Tone){.hertz = {400, 700}, .level = 0.1f, .channels = 6});
    room_write(room, "bat", (Tone){.hertz = {47000}, .level = 0.1f, .rate = 192000});
    play(room, "six", EVERYWHERE);
    play(room, "bat", EVERYWHERE);
    room_settle(room);
    assert_level(room, LEFT, 400, 0.1f);
    assert_level(room, LEFT, 700, 0.2f);
    assert_level(room, RIGHT, 700, 0.3f);
    assert_level(room, LEFT, 1000, 0);
}

TEST(sound_at_twice_the_pitch_is_an_octave_up_and_half_as_long) {
    Room *room = *state;
    room_write(room, "a", (Tone){.hertz = {400}, .seconds = 0.24f, .rate = 22050});
    play(room, "a", (SoundOptions){.range = 1, .volume = 0.5f, .pitch = 2});
    room_settle(room);
    assert_level(room, LEFT, 800, 0.25f);
    room_settle(room);
    assert_level(room, LEFT, 800, 0);
}

TEST(sound_that_starts_and_stops_far_from_zero_does_not_click) {
    Room *room = *state;
    room_write(room, "a", (Tone){.seconds = 0.05f});
    play(room, "a", EVERYWHERE);
    room_hear(room, 0.1f);
    assert_float_equal(room->peak, 0.5f, 0.001f);
    assert_true(room->jump < 0.025f && room->last[LEFT] == 0);
}

// Each has a pitch of its own, by which it is told from the others. The nearest are the faintest.
TEST(sound_voices_go_to_the_nearest) {
    Room *room = *state;
    enum { CROWD = VOICES + 16 };
    room_write(room, "a", (Tone){.hertz = {400}, .seconds = 4, .level = 0.03f});
    for (int i = 0; i < CROWD; i++) {
        int rank = i * 29 % CROWD;
        SoundOptions options = at(0, (float)rank);
        options.range = INFINITY;
        options.volume = rank < 4 ? 0.5f : 1;
        options.pitch = 1 + (float)rank / 20;
        play(room, "a", options);
        if (i % 8 == 0) room_hear(room, 0.01f);
    }
    room_settle(room);
    for (int rank = 0; rank < CROWD; rank++)
        assert_level(room, LEFT, 400 + 20 * (float)rank,
                     rank < 4        ? 0.015f
                     : rank < VOICES ? 0.03f
                                     : 0);
}

TEST(sound_from_twenty_thousand_at_once_is_the_nearest_few) {
    Room *room = *state;
    room_write(room, "a", (Tone){.level = 0.1f});
    for (int i = 0; i < 20000; i++) play(room, "a", at(0, i % 5000 == 100 ? 1 : 8));
    room_settle(room);
    assert_level(room, LEFT, 0, MOST_IN_UNISON * 0.09f);
}

TEST(sound_in_a_crowd_neither_clips_nor_clicks) {
    Room *room = *state;
    room_write(room, "a", (Tone){.hertz = {50}, .level = 0.9f});
    for (int picture = 0; picture < 60; picture++) {
        for (int i = 0; i < 20; i++) {
            SoundOptions options = at(0, 9 - (float)picture / 7);
            options.pitch = 0.5f + (float)((picture * 20 + i) * 37 % 101) / 100;
            play(room, "a", options);
        }
        room_hear(room, 0.01f);
    }
    room_hear(room, 0.3f);
    int at_the_top = 0;
    for (int i = 0; i < room->frames; i++) at_the_top += fabsf(room->heard[i][LEFT]) > 0.979f;
    assert_true(room->peak > 0.9f && room->peak < 1);
    assert_in_range(at_the_top, 0, room->frames / 100);
    assert_true(room->jump < 0.15f);
    room_hear(room, 3);
    play(room, "a", EVERYWHERE);
    room_settle(room);
    assert_level(room, LEFT, 50, 0.9f);
}

TEST(sound_that_loses_its_voice_fades_out) {
    Room *room = *state;
    room_write(room, "far", (Tone){0});
    room_write(room, "near", (Tone){.level = 0.0001f});
    play(room, "far", at(0, 1));
    room_settle(room);
    room->jump = 0;
    for (int i = 0; i < VOICES; i++)
        play(room, "near", (SoundOptions){.range = 1, .volume = 1, .pitch = 1 + (float)i / 100});
    room_settle(room);
    assert_level(room, LEFT, 0, 0);
    assert_true(room->jump < 0.005f);
}

TEST(sound_of_the_world_waits_through_a_pause) {
    Room *room = *state;
    room_write(room, "world", (Tone){.hertz = {400}, .seconds = 0.3f, .level = 0.25f});
    room_write(room, "menu", (Tone){.hertz = {700}, .seconds = 0.3f, .level = 0.25f});
    play(room, "world", at(0, 0));
    room_settle(room);
    audio_pause(room->audio, true);
    play(room, "menu", EVERYWHERE);
    room_settle(room);
    assert_level(room, LEFT, 400, 0);
    assert_level(room, LEFT, 700, 0.25f);
    room_hear(room, 1);
    audio_pause(room->audio, false);
    room_settle(room);
    assert_level(room, LEFT, 400, 0.25f);
    room_hear(room, 0.06f);
    room_settle(room);
    assert_level(room, LEFT, 400, 0);
}

TEST(sound_with_a_place_ends_with_its_level) {
    Room *room = *state;
    room_write(room, "old", (Tone){.hertz = {400}, .level = 0.25f});
    room_write(room, "new", (Tone){.hertz = {700}, .level = 0.25f});
    play(room, "old", at(0, 0));
    room_settle(room);
    world_set_level(room->world, level_create(&(Geometry){0}, DEFAULT_LIMITS, DEFAULT_LIGHTING, 1));
    play(room, "new", at(0, 0));
    room_settle(room);
    assert_level(room, LEFT, 400, 0);
    assert_level(room, LEFT, 700, 0.25f);
}

static void assert_refused(const char *path, AudioKind kind, const char *cause) {
    Error error;
    assert_false(audio_load(NULL, path, kind, &error));
    assert_non_null(strstr(error.message, path));
    assert_non_null(strstr(error.message, cause));
}

TEST(sound_that_is_damaged_or_too_long_is_refused_by_name) {
    Room *room = *state;
    for (AudioKind kind = AUDIO_SOUND; kind <= AUDIO_MUSIC; kind++) {
        assert_refused(room_write_text(room, "a", ""), kind, "damaged");
        assert_refused(room_write_text(room, "a", "RIFF, and not much else"), kind, "damaged");
        assert_int_equal(truncate(room_write(room, "a", (Tone){0}), 44), 0);
        assert_refused(room_path(room, "a"), kind, "no samples");
    }
    // A recorder that writes to a pipe gives the longest length that it can.
    const char *path = room_write(room, "a", (Tone){.format = SF_FORMAT_WAV | SF_FORMAT_PCM_U8});
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, 40, SEEK_SET) == 0 && fputs("\xff\xff\xff\xff", file) >= 0 &&
                fclose(file) == 0);
    assert_true(audio_load(NULL, path, AUDIO_SOUND, &(Error){0}));
    assert_int_equal(truncate(path, 33 << 20), 0);
    assert_refused(path, AUDIO_SOUND, "over 64 MB");
    assert_true(audio_load(NULL, path, AUDIO_MUSIC, &(Error){0}));
}

TEST(sound_of_floats_out_of_range_stays_in_range) {
    Room *room = *state;
    room_write(room, "nan", (Tone){.level = NAN, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT});
    room_write(room, "hot", (Tone){.level = 1e30f, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT});
    play(room, "nan", EVERYWHERE);
    play(room, "hot", at(0, 5));
    room_settle(room);
    assert_level(room, LEFT, 0, 0.5f);
}

TEST(sound_is_swapped_only_by_a_reload_that_is_kept) {
    Room *room = *state;
    Error error;
    room_write(room, "a", (Tone){.hertz = {400}, .seconds = 2, .level = 0.1f});
    play(room, "a", EVERYWHERE);
    room_write(room, "a", (Tone){.hertz = {700}, .seconds = 2, .level = 0.1f});
    for (int keep = 0; keep < 2; keep++) {
        assert_true(audio_prepare_reload(room->audio, &error));
        audio_finish_reload(room->audio, keep);
        play(room, "a", EVERYWHERE);
        room_settle(room);
        assert_level(room, LEFT, 400, 0.2f);
        assert_level(room, LEFT, 700, keep ? 0.1f : 0);
    }
    const char *path = room_write_text(room, "a", "half saved");
    assert_false(audio_prepare_reload(room->audio, &error));
    assert_non_null(strstr(error.message, path));
    audio_finish_reload(room->audio, false);
    assert_true(audio_load(room->audio, path, AUDIO_SOUND, &error));
    assert_int_equal(unlink(path), 0);
    assert_true(audio_prepare_reload(room->audio, &error));
    audio_finish_reload(room->audio, true);
    assert_false(audio_load(room->audio, path, AUDIO_SOUND, &error));
    room_settle(room);
    assert_level(room, LEFT, 700, 0.1f);
}

TEST(sound_that_was_damaged_is_tried_again_after_a_reload) {
    Room *room = *state;
    Error error;
    assert_false(audio_load(room->audio, room_write_text(room, "a", "?"), AUDIO_SOUND, &error));
    assert_true(audio_prepare_reload(room->audio, &error));
    audio_finish_reload(room->audio, false);
    assert_false(audio_load(room->audio, room_write(room, "a", (Tone){0}), AUDIO_SOUND, &error));
    assert_true(audio_prepare_reload(room->audio, &error));
    audio_finish_reload(room->audio, true);
    play(room, "a", EVERYWHERE);
    room_settle(room);
    assert_level(room, LEFT, 0, 0.5f);
}

SUITE(sounds, ROOM_TEST(sound_fades_linearly_as_the_listener_leaves),
      ROOM_TEST(sound_follows_its_actor_and_stays_where_that_was_removed),
      ROOM_TEST(sound_keeps_its_pitch_and_level_in_every_format),
      ROOM_TEST(sound_folds_surround_channels_and_drops_what_nobody_hears),
      ROOM_TEST(sound_at_twice_the_pitch_is_an_octave_up_and_half_as_long),
      ROOM_TEST(sound_that_starts_and_stops_far_from_zero_does_not_click),
      ROOM_TEST(sound_voices_go_to_the_nearest),
      ROOM_TEST(sound_from_twenty_thousand_at_once_is_the_nearest_few),
      ROOM_TEST(sound_in_a_crowd_neither_clips_nor_clicks),
      ROOM_TEST(sound_that_loses_its_voice_fades_out),
      ROOM_TEST(sound_of_the_world_waits_through_a_pause),
      ROOM_TEST(sound_with_a_place_ends_with_its_level),
      ROOM_TEST(sound_that_is_damaged_or_too_long_is_refused_by_name),
      ROOM_TEST(sound_of_floats_out_of_range_stays_in_range),
      ROOM_TEST(sound_is_swapped_only_by_a_reload_that_is_kept),
      ROOM_TEST(sound_that_was_damaged_is_tried_again_after_a_reload));
