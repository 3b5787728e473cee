// Rewinding, replaying and loading, in the real base levels with seeded input.
#include "app/natives/natives.h"
#include "app/session/replay.h"
#include "app/session/seeking.h"
#include "base/random.h"
#include "files/host/user.h"
#include "sim/actor/actor.h"
#include "sim/bodies/bodies.h"
#include "sim/world.h"
#include "tests/unit/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS = 1400, SLOW_TICKS = 480 };

static Session *open_session(GameOptions options) {
    static char base[PATH_SIZE];
    Error error;
    assert_true(files_absolute(".", base, &error));
    options.natives = NATIVES;
    options.base = base;
    options.threads = 1;
    Session *session = session_open(&options, &error);
    if (!session) fail_msg("%s", error.message);
    return session;
}

// Of the scripts' data as well as the world.
static uint64_t whole_hash(Session *session) {
    lua_State *L = session->game.host.simulation->L;
    assert_int_equal(luaL_dofile(L, "tests/unit/replay/fixtures/hash.lua"), LUA_OK);
    uint64_t hash = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return hash;
}

static void console(Session *session, const char *line) {
    char argument[512] = {0};
    size_t start = 2 * sizeof(Vec3);
    snprintf(argument + start, sizeof argument - start, "%s", line);
    assert_true(
        session_change(session, CHANGE_CONSOLE, argument, start + strlen(line), &(Error){0}));
}

static void play(Session *session, Random *random, int ticks, uint64_t *hashes) {
    static const char *const actions[] = {"forward", "strafe", "fire", "swing", "jump", "aim_yaw"};
    for (int i = 0; i < ticks; i++) {
        size_t pick = random_bits(random) % (8 * COUNT_OF(actions));
        double value = (2 * random_unit(random) - 0.7) * (pick == COUNT_OF(actions) - 1 ? 50 : 1);
        if (pick < COUNT_OF(actions))
            input_find(&session->game.world->input, actions[pick])->held = value;
        if (session->rewind && session->game.world->tick % REBUILD_TICKS == REBUILD_TICKS - 1)
            session->rewind->stretch_seconds = 1; // or a fast machine would skip this checkpoint
        session_tick(session);
        if (hashes && session->game.world->tick % 20 == 0)
            hashes[session->game.world->tick / 20] = whole_hash(session);
    }
}

// Crates and ragdolls tumble, a door comes and goes, and the player lives through it all.
static void play_scene(Session *session, const char *level, Random *random, uint64_t *hashes) {
    assert_true(session_start_level(session, level, &(Error){0}));
    console(session, "player:set('health', 1e6) player:heal(1e6)");
    play(session, random, 490, hashes);
    console(session,
            "door = aggro.world.spawn('crate', player:position() + vec3(3, 0, 3), { movement "
            "= 'none', blocks_nav = true })");
    play(session, random, 100, hashes);
    console(
        session,
        "for i = 1, 6 do aggro.world.spawn('crate', player:position() + vec3(i / 5, i, 2)) end");
    play(session, random, 140, hashes);
    console(session,
            "for i = 1, 26 do aggro.world.spawn('knight', player:position(), { solid = false })"
            ":ragdoll(true, { impulse = vec3(20 * i - 260, 300, 0) }) end");
    play(session, random, 60, hashes);
    console(session, "door:remove()");
    assert_true(session_reload(session, &(Error){0}));
    play(session, random, TICKS - 790, hashes);
}

// Sets what Bullet does going, with a checkpoint as often as can be if there is a history.
static Session *play_slowly(bool rewinds, uint64_t *hashes) {
    Session *session = open_session((GameOptions){.rewinds = rewinds});
    Random random = {7};
    assert_true(session_start_level(session, "yard", &(Error){0}));
    console(session, "player:set('health', 1e6) player:heal(1e6) for i = 1, 6 do "
                     "aggro.world.spawn('crate', player:position() + vec3(i / 5, i, 2)) end "
                     "aggro.world.spawn('knight', player:position() + vec3(-2, 1, 2))"
                     ":ragdoll(true, { impulse = vec3(-60, 300, 0) }) "
                     "aggro.world.spawn('platform', player:position() + vec3(0, 0, -3))");
    for (int i = 0; i < SLOW_TICKS; i++) {
        if (rewinds) session->rewind->stretch_seconds = 1;
        play(session, &random, 1, hashes);
    }
    return session;
}

TEST(slow_ticks_get_more_checkpoints_and_the_game_is_the_same) {
    uint64_t plain[SLOW_TICKS / 20 + 1] = {0}, hashes[SLOW_TICKS / 20 + 1] = {0};
    assert_true(session_close(play_slowly(false, plain)));
    Session *session = play_slowly(true, hashes);
    assert_memory_equal(plain, hashes, sizeof hashes);
    assert_in_range(session->rewind->checkpoints.list.count, 15, 18);
    for (int64_t tick = SLOW_TICKS - 20; tick > 0; tick -= 20) {
        session_seek(session, tick);
        assert_int_equal(whole_hash(session), hashes[tick / 20]);
    }
    session_seek(session, 70);
    while (recorder_has_input(session->recorder)) session_tick(session);
    assert_int_equal(whole_hash(session), hashes[SLOW_TICKS / 20]);
    assert_string_equal(session->recorder->state.difference.message, "");
    assert_true(session_close(session));
}

TEST(rewinding_and_replaying_agree_with_the_first_run) {
    static const char *const levels[] = {"yard", "courtyard", "wilds", "maze"};
    Scratch scratch = scratch_begin();
    const char *path = scratch_path(&scratch, "r");
    for (size_t seed = 0; seed < COUNT_OF(levels); seed++) {
        Random random = {seed};
        uint64_t hashes[TICKS / 20 + 1];
        Session *session =
            open_session((GameOptions){.seed = (int64_t)seed, .rewinds = true, .record = path});
        play_scene(session, levels[seed], &random, hashes);
        for (int i = 0; i < 6; i++) {
            int64_t tick =
                i == 5 ? TICKS : 20 * (1 + (int64_t)(random_bits(&random) % (TICKS / 20)));
            session_seek(session, tick);
            assert_int_equal(session->game.world->tick, tick);
            assert_int_equal(whole_hash(session), hashes[tick / 20]);
        }
        // Played on from before one checkpoint to past another, with none put back.
        session_seek(session, 500);
        while (recorder_has_input(session->recorder)) session_tick(session);
        assert_int_equal(whole_hash(session), hashes[TICKS / 20]);
        assert_string_equal(session->recorder->state.difference.message, "");

        // The file follows a change of mind, and a load.
        session_seek(session, 700);
        session_take_over(session);
        play(session, &random, 50, NULL);
        Bytes save;
        assert_true(game_save(&session->game, scratch_path(&scratch, "s"), &(Error){0}));
        assert_true(files_read(scratch_path(&scratch, "s"), &save, &(Error){0}));
        uint64_t saved = whole_hash(session);
        play(session, &random, 10, NULL);
        assert_true(session_change(session, CHANGE_LOAD, save.data, save.size, &(Error){0}));
        assert_int_equal(whole_hash(session), saved);
        free(save.data);
        play(session, &random, 70, hashes);
        uint64_t last = whole_hash(session);
        session_seek(session, 760);
        assert_int_equal(whole_hash(session), hashes[760 / 20]);
        assert_true(session_close(session));

        Error error;
        int64_t ticks;
        session = open_session((GameOptions){.replay = path, .replay_from = -1});
        if (!replay_verify(session, &ticks, &error)) fail_msg("%s", error.message);
        assert_int_equal(ticks, 830);
        assert_int_equal(whole_hash(session), last);
        session_close(session);
    }
    scratch_end(&scratch);
}

// Closes the session.
static void play_and_seek(Session *session) {
    Random random = {7};
    uint64_t hashes[TICKS / 20 + 1];
    play(session, &random, TICKS, hashes);
    static const int64_t STOPS[] = {1380, 20, 640, 1220, 300, 920, TICKS};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        session_seek(session, STOPS[i]);
        assert_int_equal(whole_hash(session), hashes[STOPS[i] / 20]);
    }
    assert_true(session_close(session));
}

TEST(rewinding_agrees_while_bodies_change) {
    const char *mods[] = {"examples/warden", "tests/unit/replay/fixtures/bodies"};
    Session *session = open_session((GameOptions){.mods = {mods, 2}, .rewinds = true});
    assert_true(session_start_level(session, "yard", &(Error){0}));
    console(session, "player:set('health', 1e6) player:heal(1e6) for i = 1, 8 do "
                     "aggro.world.spawn('bodies:mime', player:position() + vec3(i - 4, 0, 3)) end");
    play_and_seek(session);
}

TEST(rewinding_agrees_among_level_pieces) {
    const char *mod = "tests/unit/replay/fixtures/works";
    Session *session = open_session((GameOptions){.mods = {&mod, 1}, .rewinds = true});
    assert_true(session_start_level(session, "works:site", &(Error){0}));
    play_and_seek(session);
}

TEST(rewinding_and_replaying_agree_among_doors_lifts_leaps_and_lights) {
    Scratch scratch = scratch_begin();
    const char *mod = "tests/unit/replay/fixtures/keep", *path = scratch_path(&scratch, "r");
    Session *session =
        open_session((GameOptions){.mods = {&mod, 1}, .rewinds = true, .record = path});
    assert_true(session_start_level(session, "keep:keep", &(Error){0}));
    uint64_t hashes[TICKS / 20 + 1];
    play(session, &(Random){7}, TICKS, hashes);
    static const int64_t STOPS[] = {1380, 20, 640, 1220, 300, 820, 420, 1000, TICKS};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        session_seek(session, STOPS[i]);
        assert_int_equal(whole_hash(session), hashes[STOPS[i] / 20]);
    }
    assert_string_equal(session->recorder->state.difference.message, "");
    assert_true(session_close(session));

    Error error;
    int64_t ticks;
    session = open_session((GameOptions){.replay = path, .replay_from = -1});
    if (!replay_verify(session, &ticks, &error)) fail_msg("%s", error.message);
    assert_int_equal(whole_hash(session), hashes[TICKS / 20]);
    session_close(session);
    scratch_end(&scratch);
}

static Vec3 player_position(const Session *session) {
    return actor_find(session->game.world, session->game.world->player)->pose.position;
}

TEST(an_edit_in_the_past_runs_again_with_the_same_input) {
    Scratch scratch = scratch_begin();
    const char *mod = scratch.folder, *script = "scripts/init.lua";
    scratch_copy(&scratch, "replay/fixtures/trial");
    Session *session = open_session((GameOptions){.mods = {&mod, 1}, .rewinds = true});
    assert_true(session_start_level(session, "yard", &(Error){0}));
    play(session, &(Random){5}, 400, NULL);
    Vec3 first = player_position(session);
    uint64_t hash = world_hash(session->game.world);

    const char *const edits[] = {"-- still nothing",
                                 "aggro.patch('base:player').props.acceleration = 1", ""};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        session_seek(session, 100);
        scratch_write(&scratch, script, edits[i]);
        assert_true(session_reload(session, &(Error){0}));
        assert_int_equal(session->rewind->timeline.last, 100);
        assert_true(session->rewind->timeline.ghosts.count > 20);
        while (recorder_has_input(session->recorder)) session_tick(session);
        assert_int_equal(session->game.world->tick, 400);
        assert_int_equal(world_hash(session->game.world) == hash, i != 1);
        assert_int_equal(vec3_equal(player_position(session), first), i != 1);
    }

    // Going back before an edit and taking over there leaves no old code running.
    scratch_write(&scratch, script, "aggro.patch('base:player').props.radius = 0.25");
    assert_true(session_reload(session, &(Error){0}));
    session_seek(session, 50);
    assert_true(actor_find(session->game.world, session->game.world->player)->traits.radius !=
                0.25f);
    session_take_over(session);
    assert_true(actor_find(session->game.world, session->game.world->player)->traits.radius ==
                0.25f);
    assert_false(recorder_has_input(session->recorder));
    session_close(session);
    scratch_end(&scratch);
}

TEST(a_refused_reload_and_an_edited_level_leave_the_recording_whole) {
    Scratch scratch = scratch_begin();
    const char *mod = scratch.folder, *path = scratch_path(&scratch, "r");
    scratch_copy(&scratch, "replay/fixtures/trial");
    Session *session =
        open_session((GameOptions){.mods = {&mod, 1}, .rewinds = true, .record = path});
    assert_true(session_start_level(session, "trial:a", &(Error){0}));
    play(session, &(Random){5}, 60, NULL);
    session_seek(session, 0);
    scratch_copy(&scratch, "replay/fixtures/raised_floor");
    assert_true(session_reload(session, &(Error){0}));
    scratch_write(&scratch, "scripts/init.lua", "oops(");
    assert_false(session_reload(session, &(Error){0}));
    session_tick(session);
    assert_int_equal(session->rewind->timeline.recorded, 60);
    while (recorder_has_input(session->recorder)) session_tick(session);
    assert_true(session_close(session));
    Error error;
    int64_t ticks;
    session = open_session((GameOptions){.replay = path, .replay_from = -1});
    if (!replay_verify(session, &ticks, &error)) fail_msg("%s", error.message);
    assert_int_equal(ticks, 60);
    session_close(session);
    scratch_end(&scratch);
}

TEST(history_holds_ten_minutes_and_stops_growing) {
    enum { MINUTE = 60 * TICK_RATE };
    Scratch scratch = scratch_begin();
    const char *folder = scratch.folder;
    scratch_copy(&scratch, "replay/fixtures/idler");
    Session *session = open_session((GameOptions){.game = folder, .rewinds = true});
    assert_true(session_start_level(session, "a", &(Error){0}));
    // Padding stands in for hours of input.
    char *line = calloc(1 << 20, 1);
    size_t most = 0;
    uint64_t earlier = 0;
    for (int minute = 1; minute <= 50; minute++) {
        tape_add(&session->recorder->tape, RECORD_VOID, NULL, line, 1 << 20);
        session->recorder->cursor = session->recorder->tape.bytes.count;
        for (int i = 0; i < MINUTE; i++) session_tick(session);
        if (minute == 40) earlier = whole_hash(session);
        most =
            session->recorder->tape.bytes.count > most ? session->recorder->tape.bytes.count : most;
    }
    free(line);
    assert_true(session->recorder->tape.bytes.count < most);
    assert_in_range(rewind_first_tick(session->rewind), 39 * MINUTE, 40 * MINUTE);
    session_seek(session, 40 * MINUTE);
    assert_int_equal(whole_hash(session), earlier);
    session_seek(session, 45 * MINUTE + 7);
    assert_int_equal(session->game.world->tick, 45 * MINUTE + 7);
    session_close(session);
    scratch_end(&scratch);
}

SUITE(rewind_suite, cmocka_unit_test(slow_ticks_get_more_checkpoints_and_the_game_is_the_same),
      cmocka_unit_test(rewinding_and_replaying_agree_with_the_first_run),
      cmocka_unit_test(rewinding_agrees_while_bodies_change),
      cmocka_unit_test(rewinding_agrees_among_level_pieces),
      cmocka_unit_test(rewinding_and_replaying_agree_among_doors_lifts_leaps_and_lights),
      cmocka_unit_test(an_edit_in_the_past_runs_again_with_the_same_input),
      cmocka_unit_test(a_refused_reload_and_an_edited_level_leave_the_recording_whole),
      cmocka_unit_test(history_holds_ten_minutes_and_stops_growing));
