// Rewinding, replaying and loading, in the real base levels with seeded input.
#include "app/replay/recorder.h"
#include "app/replay/rewind.h"
#include "base/random.h"
#include "files/host/user.h"
#include "sim/actor/actor.h"
#include "sim/world.h"
#include "tests/unit/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS = 1400 };

static Game *open_game(GameOptions options) {
    static char base[PATH_SIZE];
    Error error;
    assert_true(files_absolute(".", base, &error));
    options.base = base;
    options.threads = 1;
    Game *game = game_open(&options, &error);
    if (!game) fail_msg("%s", error.message);
    return game;
}

// Of the scripts' data as well as the world.
static uint64_t whole_hash(Game *game) {
    lua_State *L = game->host.simulation->L;
    assert_int_equal(
        luaL_dostring(L,
                      "sim = sim or require('kernel.replay.driver').create('t', '/').env.aggro.sim "
                      "return tonumber(sim.hash(), 16)"),
        0);
    uint64_t hash = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return hash;
}

static void console(Game *game, const char *line) {
    char argument[512] = {0};
    size_t start = 2 * sizeof(Vec3);
    snprintf(argument + start, sizeof argument - start, "%s", line);
    assert_true(game_change(game, "console", argument, start + strlen(line), &(Error){0}));
}

static void play(Game *game, Random *random, int ticks, uint64_t *hashes) {
    static const char *const actions[] = {"forward", "strafe", "fire", "swing", "jump", "aim_yaw"};
    for (int i = 0; i < ticks; i++) {
        size_t pick = random_bits(random) % (8 * COUNT_OF(actions));
        double value = (2 * random_unit(random) - 0.7) * (pick == COUNT_OF(actions) - 1 ? 50 : 1);
        if (pick < COUNT_OF(actions)) input_find(&game->world->input, actions[pick])->held = value;
        game_tick(game);
        if (hashes && game->world->tick % 20 == 0)
            hashes[game->world->tick / 20] = whole_hash(game);
    }
}

// Crates tumble, a door comes and goes, and the player lives through it all.
static void play_scene(Game *game, const char *level, Random *random, uint64_t *hashes) {
    assert_true(game_start_level(game, level, &(Error){0}));
    console(game, "player:set('health', 1e6) player:heal(1e6)");
    play(game, random, 490, hashes);
    console(game, "door = aggro.world.spawn('crate', player:position() + vec3(3, 0, 3), { movement "
                  "= 'none', blocks_nav = true })");
    play(game, random, 100, hashes);
    console(
        game,
        "for i = 1, 6 do aggro.world.spawn('crate', player:position() + vec3(i / 5, i, 2)) end");
    play(game, random, 200, hashes);
    console(game, "door:remove()");
    assert_true(game_reload(game, &(Error){0}));
    play(game, random, TICKS - 790, hashes);
}

TEST(rewinding_and_replaying_agree_with_the_first_run) {
    static const char *const levels[] = {"yard", "courtyard", "wilds", "maze"};
    Scratch scratch = scratch_begin();
    const char *path = scratch_path(&scratch, "r");
    for (size_t seed = 0; seed < COUNT_OF(levels); seed++) {
        Random random = {seed};
        uint64_t hashes[TICKS / 20 + 1];
        Game *game =
            open_game((GameOptions){.seed = (int64_t)seed, .rewinds = true, .record = path});
        play_scene(game, levels[seed], &random, hashes);
        for (int i = 0; i < 6; i++) {
            int64_t tick =
                i == 5 ? TICKS : 20 * (1 + (int64_t)(random_bits(&random) % (TICKS / 20)));
            history_seek(game, tick);
            assert_int_equal(game->world->tick, tick);
            assert_int_equal(whole_hash(game), hashes[tick / 20]);
        }
        // Played on from before one checkpoint to past another, with none put back.
        history_seek(game, 500);
        while (history_has_input(game)) game_tick(game);
        assert_int_equal(whole_hash(game), hashes[TICKS / 20]);
        assert_string_equal(game->recorder->difference.message, "");

        // The file follows a change of mind, and a load.
        history_seek(game, 700);
        history_take_over(game);
        play(game, &random, 50, NULL);
        Bytes save;
        assert_true(game_save(game, scratch_path(&scratch, "s"), &(Error){0}));
        assert_true(files_read(scratch_path(&scratch, "s"), &save, &(Error){0}));
        uint64_t saved = whole_hash(game);
        play(game, &random, 10, NULL);
        assert_true(game_load(game, save.data, save.size, &(Error){0}));
        assert_int_equal(whole_hash(game), saved);
        free(save.data);
        play(game, &random, 70, hashes);
        uint64_t last = whole_hash(game);
        history_seek(game, 760);
        assert_int_equal(whole_hash(game), hashes[760 / 20]);
        assert_true(game_close(game));

        Error error;
        int64_t ticks;
        game = open_game((GameOptions){.replay = path, .replay_from = -1});
        if (!game_verify(game, &ticks, &error)) fail_msg("%s", error.message);
        assert_int_equal(ticks, 830);
        assert_int_equal(whole_hash(game), last);
        game_close(game);
    }
    scratch_end(&scratch);
}

static Vec3 player_position(const Game *game) {
    return actor_find(game->world, game->world->player)->pose.position;
}

TEST(an_edit_in_the_past_runs_again_with_the_same_input) {
    Scratch scratch = scratch_begin();
    const char *mod = scratch.folder, *script = "scripts/init.lua";
    scratch_write(&scratch, "mod.lua", "return { name = 'trial', dependencies = { 'base' } }");
    scratch_write(&scratch, script, "-- nothing");
    Game *game = open_game((GameOptions){.mods = {&mod, 1}, .rewinds = true});
    assert_true(game_start_level(game, "yard", &(Error){0}));
    play(game, &(Random){5}, 400, NULL);
    Vec3 first = player_position(game);
    uint64_t hash = world_hash(game->world);

    const char *const edits[] = {"-- still nothing",
                                 "aggro.patch('base:player').props.acceleration = 1", ""};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        history_seek(game, 100);
        scratch_write(&scratch, script, edits[i]);
        assert_true(game_reload(game, &(Error){0}));
        assert_int_equal(game->history->last, 100);
        assert_true(game->history->ghosts.count > 20);
        while (history_has_input(game)) game_tick(game);
        assert_int_equal(game->world->tick, 400);
        assert_int_equal(world_hash(game->world) == hash, i != 1);
        assert_int_equal(vec3_equal(player_position(game), first), i != 1);
    }

    // Going back before an edit and taking over there leaves no old code running.
    scratch_write(&scratch, script, "aggro.patch('base:player').props.radius = 0.25");
    assert_true(game_reload(game, &(Error){0}));
    history_seek(game, 50);
    assert_true(actor_find(game->world, game->world->player)->traits.radius != 0.25f);
    history_take_over(game);
    assert_true(actor_find(game->world, game->world->player)->traits.radius == 0.25f);
    assert_false(history_has_input(game));
    game_close(game);
    scratch_end(&scratch);
}

TEST(a_refused_reload_and_an_edited_level_leave_the_recording_whole) {
    Scratch scratch = scratch_begin();
    const char *mod = scratch.folder, *path = scratch_path(&scratch, "r");
    scratch_write(&scratch, "mod.lua", "return { name = 'trial', dependencies = { 'base' } }");
    scratch_write(&scratch, "scripts/init.lua", "");
    scratch_write(&scratch, "assets/levels/a.lua",
                  "return { boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } } }");
    Game *game = open_game((GameOptions){.mods = {&mod, 1}, .rewinds = true, .record = path});
    assert_true(game_start_level(game, "trial:a", &(Error){0}));
    play(game, &(Random){5}, 60, NULL);
    history_seek(game, 0);
    scratch_write(&scratch, "assets/levels/a.lua",
                  "return { boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 1, 9) } } }");
    assert_true(game_reload(game, &(Error){0}));
    scratch_write(&scratch, "scripts/init.lua", "oops(");
    assert_false(game_reload(game, &(Error){0}));
    game_tick(game);
    assert_int_equal(game->history->recorded, 60);
    while (history_has_input(game)) game_tick(game);
    assert_true(game_close(game));
    Error error;
    int64_t ticks;
    game = open_game((GameOptions){.replay = path, .replay_from = -1});
    if (!game_verify(game, &ticks, &error)) fail_msg("%s", error.message);
    assert_int_equal(ticks, 60);
    game_close(game);
    scratch_end(&scratch);
}

TEST(history_holds_ten_minutes_and_stops_growing) {
    enum { MINUTE = 60 * TICK_RATE };
    Scratch scratch = scratch_begin();
    const char *folder = scratch.folder;
    scratch_write(&scratch, "mod.lua", "return { name = 'base' }");
    scratch_write(&scratch, "assets/levels/a.lua",
                  "return { spawns = { { type = 'a', position = vec3() } } }");
    scratch_write(&scratch, "scripts/init.lua",
                  "aggro.actor('a', { movement = 'none', solid = false, start = 's' }).states.s = {"
                  "  run = function(self) self.data.n = math.random() self:wait(5) end }");
    Game *game = open_game((GameOptions){.game = folder, .rewinds = true});
    assert_true(game_start_level(game, "a", &(Error){0}));
    // Padding stands in for hours of input.
    char *line = calloc(1 << 20, 1);
    size_t most = 0;
    uint64_t earlier = 0;
    for (int minute = 1; minute <= 50; minute++) {
        tape_add(&game->recorder->tape, RECORD_VOID, NULL, line, 1 << 20);
        game->recorder->cursor = game->recorder->tape.bytes.count;
        for (int i = 0; i < MINUTE; i++) game_tick(game);
        if (minute == 40) earlier = whole_hash(game);
        most = game->recorder->tape.bytes.count > most ? game->recorder->tape.bytes.count : most;
    }
    free(line);
    assert_true(game->recorder->tape.bytes.count < most);
    assert_int_equal(history_first(game), 40 * MINUTE);
    history_seek(game, 40 * MINUTE);
    assert_int_equal(whole_hash(game), earlier);
    history_seek(game, 45 * MINUTE + 7);
    assert_int_equal(game->world->tick, 45 * MINUTE + 7);
    game_close(game);
    scratch_end(&scratch);
}

SUITE(rewind_suite, cmocka_unit_test(rewinding_and_replaying_agree_with_the_first_run),
      cmocka_unit_test(an_edit_in_the_past_runs_again_with_the_same_input),
      cmocka_unit_test(a_refused_reload_and_an_edited_level_leave_the_recording_whole),
      cmocka_unit_test(history_holds_ten_minutes_and_stops_growing));
