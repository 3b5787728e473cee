// Music and the buses, by the samples that they are mixed into.
#include "audio/bank.h"
#include "tests/unit/audio/listening.h"

#include <sndfile.h>
#include <string.h>
#include <unistd.h>

static void change(Room *room, const char *name, float fade) {
    audio_set_music(room->audio, name ? room_path(room, name) : NULL,
                    (MusicOptions){fade, 1, true});
}

// A whole number of cycles, so a frame lost or added at the seam would turn the tone's phase.
TEST(music_loops_without_a_seam) {
    Room *room = *state;
    const int formats[] = {0, SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "ogg" : "wav";
        room_write(room, name,
                   (Tone){.hertz = {400, 700},
                          .seconds = 0.1f,
                          .level = 0.25f,
                          .rate = 22050,
                          .channels = 2,
                          .format = formats[i]});
        change(room, name, 0);
        room_hear(room, 0.05f);
        room->jump = 0;
        room_hear(room, 1);
        assert_float_equal(room_level(room, LEFT, 400), 0.25f, 0.012f);
        assert_float_equal(room_level(room, RIGHT, 700), 0.25f, 0.012f);
        if (!formats[i]) assert_true(room->jump < 0.024f);
    }
}

TEST(music_that_does_not_loop_ends) {
    Room *room = *state;
    audio_set_music(room->audio, room_write(room, "a", (Tone){.hertz = {400}, .seconds = 0.12f}),
                    (MusicOptions){0, 0.5f, false});
    room_settle(room);
    assert_level(room, LEFT, 400, 0.25f);
    room_settle(room);
    assert_level(room, LEFT, 400, 0);
}

TEST(music_cross_fades_at_equal_power) {
    Room *room = *state;
    room_write(room, "a", (Tone){.hertz = {400}, .level = 0.4f});
    room_write(room, "b", (Tone){.hertz = {700}, .level = 0.4f});
    change(room, "a", 0);
    room_settle(room);
    change(room, "b", 2);
    room_hear(room, 0.95f);
    room_hear(room, 0.1f);
    assert_level(room, LEFT, 400, 0.2828f);
    assert_level(room, LEFT, 700, 0.2828f);
    room_hear(room, 0.95f);
    room_settle(room);
    assert_level(room, LEFT, 400, 0);
    assert_level(room, LEFT, 700, 0.4f);
    change(room, NULL, 0.2f);
    room_hear(room, 0.2f);
    room_settle(room);
    assert_level(room, LEFT, 700, 0);
}

// One slow cycle, whose level tells how far it has played.
TEST(music_named_again_carries_on) {
    Room *room = *state;
    room_write(room, "a", (Tone){.hertz = {0.25f}, .seconds = 4, .rate = 8000});
    for (int picture = 0; picture < 195; picture++) {
        change(room, picture == 100 ? NULL : "a", 0.5f);
        room_hear(room, 0.01f);
    }
    room_hear(room, 0.1f);
    assert_float_equal(room->last[LEFT], -0.5f, 0.004f);
}

TEST(music_changed_faster_than_it_fades_ends_on_the_last) {
    Room *room = *state;
    for (int i = 0; i < 9; i++) {
        const char name[] = {(char)('a' + i), 0};
        room_write(room, name, (Tone){.seconds = 0.1f, .level = 0.05f * (float)(i + 1)});
        change(room, name, 1);
        room_hear(room, 0.05f);
    }
    room_hear(room, 1);
    room_settle(room);
    assert_level(room, LEFT, 0, 0.45f);
    assert_true(room->jump < 0.005f);
}

TEST(music_and_effects_each_have_a_volume_under_the_master) {
    Room *room = *state;
    room_write(room, "tune", (Tone){.hertz = {400}, .level = 0.4f});
    change(room, "tune", 0);
    audio_play(room->audio, room->world,
               room_write(room, "horn", (Tone){.hertz = {700}, .level = 0.4f}),
               (SoundOptions){.range = 1, .volume = 1, .pitch = 1});
    audio_pause(room->audio, true);
    const float steps[BUSES][3] = {[BUS_MASTER] = {0.5f, 0.2f, 0.2f},
                                   [BUS_EFFECTS] = {0.25f, 0.2f, 0.05f},
                                   [BUS_MUSIC] = {0, 0, 0.05f}};
    for (Bus bus = 0; bus < BUSES; bus++) {
        audio_set_volume(room->audio, bus, steps[bus][0]);
        room_settle(room);
        assert_level(room, LEFT, 400, steps[bus][1]);
        assert_level(room, LEFT, 700, steps[bus][2]);
    }
}

TEST(music_follows_its_file_through_reloads) {
    Room *room = *state;
    room_write(room, "a", (Tone){.hertz = {400}, .seconds = 0.1f});
    change(room, "a", 0);
    room_settle(room);
    const char *path = room_write(room, "a", (Tone){.hertz = {700}, .seconds = 0.1f});
    const float levels[][2] = {{0.5f, 0}, {0, 0.5f}, {0, 0}};
    for (int round = 0; round < 3; round++) {
        if (round == 2) assert_int_equal(unlink(path), 0);
        assert_true(audio_prepare_reload(room->audio, &(Error){0}));
        audio_finish_reload(room->audio, round > 0);
        room_hear(room, 0.2f);
        room_settle(room);
        assert_level(room, LEFT, 400, levels[round][0]);
        assert_level(room, LEFT, 700, levels[round][1]);
    }
}

// The file is padded with a hole, which takes no room on the disk.
static Recording *get_large(const Room *room, Bank *bank, const char *name, off_t mb,
                            Error *error) {
    const char *path = room_write(room, name, (Tone){0});
    assert_int_equal(truncate(path, mb << 20), 0);
    return bank_get(bank, path, AUDIO_MUSIC, error);
}

TEST(music_past_the_limits_drops_the_unused_or_is_refused) {
    Bank bank = {0};
    Error error;
    assert_null(get_large(*state, &bank, "huge", MOST_MUSIC_MB + 1, &error));
    assert_non_null(strstr(error.message, "huge is over 128 MB"));
    Recording *first = recording_hold(get_large(*state, &bank, "a", 86, &error));
    Recording *second = recording_hold(get_large(*state, &bank, "b", 86, &error));
    assert_null(get_large(*state, &bank, "c", 86, &error));
    assert_non_null(strstr(error.message, "c does not fit"));
    recording_release(second);
    assert_non_null(get_large(*state, &bank, "d", 86, &error));
    assert_ptr_equal(bank_get(&bank, room_path(*state, "a"), AUDIO_MUSIC, &error), first);
    recording_release(first);
    bank_free(&bank);
}

SUITE(music, ROOM_TEST(music_past_the_limits_drops_the_unused_or_is_refused),
      ROOM_TEST(music_loops_without_a_seam), ROOM_TEST(music_that_does_not_loop_ends),
      ROOM_TEST(music_cross_fades_at_equal_power), ROOM_TEST(music_named_again_carries_on),
      ROOM_TEST(music_changed_faster_than_it_fades_ends_on_the_last),
      ROOM_TEST(music_and_effects_each_have_a_volume_under_the_master),
      ROOM_TEST(music_follows_its_file_through_reloads));
