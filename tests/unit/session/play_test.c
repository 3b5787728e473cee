// The real play loop and the base game's real view, in a window that needs no display.
#include "app/game/game_state.h"
#include "app/session/play.h"
#include "sim/actor/actor.h"
#include "sim/world.h"
#include "tests/unit/scratch.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Scratch scratch;
    char *config, *cache; // as they were
    Game *game;
} Session;

static char *replace_variable(const char *name, const char *value) {
    const char *old = getenv(name);
    char *copy = strdup(old ? old : "");
    setenv(name, value, 1);
    return copy;
}

static int make_session(void **state) {
    Session *session = *state = calloc(1, sizeof *session);
    session->scratch = scratch_begin();
    session->config = replace_variable("XDG_CONFIG_HOME", session->scratch.folder);
    scratch_write(&session->scratch, "mod.lua",
                  "return { name = 'trial', dependencies = { 'base' } }");
    scratch_write(&session->scratch, "assets/levels/bare.lua",
                  "return { boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } },"
                  "  spawns = { { type = 'base:player', position = vec3() } } }");
    return 0;
}

static int end_session(void **state) {
    Session *session = *state;
    if (session->game) play_end(session->game);
    game_close(session->game);
    scratch_end(&session->scratch);
    setenv("XDG_CONFIG_HOME", session->config, 1);
    if (session->cache) setenv("XDG_CACHE_HOME", session->cache, 1);
    free(session->config);
    free(session->cache);
    free(session);
    return 0;
}

static const Actor *frames(Game *game, int count) {
    for (int frame = 0; frame < count; frame++) assert_true(play_frame(game, 2 * TICK_SECONDS));
    return actor_find(game->world, game->world->player);
}

static Game *open_game(const Session *session) {
    char base[PATH_SIZE];
    Error error;
    assert_true(files_absolute(".", base, &error));
    return game_open(&(GameOptions){.base = base,

                                    .game = session->scratch.folder,
                                    .threads = 1},
                     &error);
}

static Game *begin(Session *session, bool skip_title) {
    Error error;
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Game *game = open_game(session);
    if (!play_begin(game, (PlayOptions){"bare", skip_title}, &error)) fail_msg("%s", error.message);
    session->game = game;
    window_resize(game->host.window, LEAST_WIDTH, LEAST_HEIGHT);
    frames(game, 2);
    return game;
}

static SDL_Joystick *plug_in(Game *game) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                   SDL_CONTROLLER_AXIS_MAX, 15, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    frames(game, 2);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    }
    SDL_JoystickClose(pad);
}

// A letter for each: A, B, X, Start, and the d-pad's up and down.
static void press(Game *game, SDL_Joystick *pad, const char *buttons) {
    static const int BUTTONS[] = {
        ['A'] = SDL_CONTROLLER_BUTTON_A,       ['B'] = SDL_CONTROLLER_BUTTON_B,
        ['X'] = SDL_CONTROLLER_BUTTON_X,       ['S'] = SDL_CONTROLLER_BUTTON_START,
        ['u'] = SDL_CONTROLLER_BUTTON_DPAD_UP, ['d'] = SDL_CONTROLLER_BUTTON_DPAD_DOWN};
    for (; *buttons; buttons++) {
        for (int down = 1; down >= 0; down--) {
            SDL_JoystickSetVirtualButton(pad, BUTTONS[(unsigned char)*buttons], (Uint8)down);
            frames(game, 1);
        }
    }
}

static const Actor *tilt(Game *game, SDL_Joystick *pad, int axis, Sint16 value, int count) {
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    return frames(game, count);
}

static void a_gamepad_plugged_in_at_the_title_plays_and_can_be_pulled_out(void **state) {
    Game *game = begin(*state, false);
    SDL_Joystick *pad = plug_in(game);
    assert_true(game->host.loop->blocked);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_float_equal(frames(game, 4)->velocity.y, 0, 0.1); // it chose Play, and is no jump
    assert_false(game->host.loop->blocked);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 0);
    // This is within the dead zone.
    assert_float_equal(tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, -3000, 5)->velocity.z, 0, 1e-3);
    assert_float_equal(
        tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN, 10)->velocity.z, 4, 0.01);

    assert_int_equal(game->world->projectiles.count, 0);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_true(
        tilt(game, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX, 1)->velocity.y >
        4);
    assert_int_equal(game->world->projectiles.count, 1);

    unplug(pad);
    assert_float_equal(frames(game, 45)->velocity.z, 0, 1e-3);
    pad = plug_in(game);
    press(game, pad, "S");
    assert_true(play_paused(game));
    unplug(pad);
}

static void a_gamepad_alone_binds_an_action_anew_and_quits(void **state) {
    Game *game = begin(*state, true);
    SDL_Joystick *pad = plug_in(game);
    press(game, pad, "Suuuu"); // up from the end, to the item before Settings
    int64_t paused_at = game->world->tick;
    tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX, 1);
    tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, 0, 1);
    press(game, pad, "AuuAAX"); // Settings, Controls, Forward, and the button for it
    assert_int_equal(game->world->tick, paused_at);
    press(game, pad, "BBB");
    assert_false(play_paused(game));
    assert_float_equal(
        tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN, 5)->velocity.z, 0, 1e-3);
    tilt(game, pad, SDL_CONTROLLER_AXIS_LEFTY, 0, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    assert_float_equal(frames(game, 10)->velocity.z, 4, 0.01);

    press(game, pad, "Su");
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_false(play_frame(game, 0));
    unplug(pad);
}

// Gives how far the view turned, in degrees to the right.
static float move_mouse(Game *game, int pixels) {
    float before = game->host.frame.camera.yaw;
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = pixels}});
    frames(game, 2);
    return remainderf(before - game->host.frame.camera.yaw, 360);
}

static void tap(Game *game, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
    frames(game, 2);
}

static void the_first_motion_after_capture_or_focus_turns_nothing(void **state) {
    Game *game = begin(*state, true);
    assert_float_equal(move_mouse(game, 5000), 0, 1e-3);
    assert_float_equal(move_mouse(game, 10), 1.2, 1e-3);

    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}});
    assert_float_equal(move_mouse(game, 5000), 0, 1e-3);
    assert_float_equal(move_mouse(game, 10), 1.2, 1e-3);

    tap(game, SDL_SCANCODE_ESCAPE);
    assert_float_equal(move_mouse(game, 10), 0, 1e-3);
    tap(game, SDL_SCANCODE_ESCAPE);
    assert_float_equal(move_mouse(game, 5000), 0, 1e-3);
    assert_float_equal(move_mouse(game, 10), 1.2, 1e-3);
}

static void look_speed_and_inverting_come_from_the_settings(void **state) {
    scratch_write(&((Session *)*state)->scratch, "aggro/games/trial/settings.txt",
                  "base:sensitivity = 2\nbase:invert = true\nbase:fov = 90");
    Game *game = begin(*state, true);
    move_mouse(game, 1);
    assert_float_equal(move_mouse(game, 10), 2.4, 1e-3);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .yrel = 10}});
    frames(game, 1);
    assert_float_equal(game->host.frame.camera.pitch, 2.4, 1e-3);
    assert_float_equal(game->host.frame.camera.fov, 90, 0);
}

// The bake starts inside a mod's coroutine, at the tenth tick.
static void write_slow_level(Session *session) {
    scratch_write(&session->scratch, "assets/levels/bare.lua",
                  "return { boxes = { { min = vec3(-40, -1, -40), max = vec3(40, 0, 40) } },"
                  "  spawns = { { type = 'base:player', position = vec3() },"
                  "             { type = 'nest', position = vec3(9, 0, 9) } } }");
    scratch_write(&session->scratch, "scripts/init.lua",
                  "local nest = aggro.actor('nest', { movement = 'none', start = 'lay' })"
                  "nest.states.lay = { run = function(self)"
                  "  self:wait(0.15)"
                  "  aggro.world.spawn('base:robot', aggro.nav.random_point(vec3(), 20))"
                  "  if aggro.world.tick() < 15 then while true do end end "
                  "end }");
    scratch_write(&session->scratch, "scripts/view/probe.lua",
                  "local player aggro.on('frame', function() player = aggro.world.player() end)"
                  "aggro.on('loading', function(event)"
                  "  if pcall(aggro.world.player) or pcall(player.position, player) then return end"
                  "  if event.task == 'navmesh' then aggro.camera.set({ fov = 100 + 10 * "
                  "event.progress }) end "
                  "end)");
}

// The endless loop after the bake shows that the watchdog has taken up its watch again.
static void a_bake_is_shown_without_the_world_and_changes_nothing(void **state) {
    Session *session = *state;
    write_slow_level(session);
    Game *game = begin(session, true);
    // An empty cache, but only now that the driver has found its compiled shaders.
    session->cache = replace_variable("XDG_CACHE_HOME", session->scratch.folder);
    while (game->world->tick < 30) {
        game->host.loop->shown_at = 0; // as if it had waited long enough, however fast the machine
        frames(game, 1);
    }
    assert_true(game->host.frame.camera.fov >= 100 && game->host.frame.camera.fov <= 110);
    int64_t ticks = game->world->tick;
    uint64_t hash = world_hash(game->world);
    play_end(game);
    game_close(game);
    session->game = NULL;

    Error error;
    game = open_game(session);
    assert_true(game_start_level(game, "bare", &error));
    while (game->world->tick < ticks) game_tick(game);
    assert_int_equal(world_hash(game->world), hash);
    game_close(game);
}

static void an_idle_gamepad_changes_nothing(void **state) {
    Game *game = begin(*state, true);
    SDL_Joystick *idle = plug_in(game), *held = plug_in(game);
    tilt(game, held, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN, 10);
    // The last is past the dead zone, as on a worn stick.
    static const Sint16 DRIFTS[] = {900, -2500, 3000, 9000};
    for (size_t i = 0; i < COUNT_OF(DRIFTS); i++)
        assert_float_equal(tilt(game, idle, SDL_CONTROLLER_AXIS_LEFTY, DRIFTS[i], 3)->velocity.z, 4,
                           0.01);
    assert_float_equal(tilt(game, held, SDL_CONTROLLER_AXIS_LEFTY, 0, 10)->velocity.z, 0, 0.01);

    tilt(game, held, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN, 10);
    unplug(idle);
    assert_float_equal(frames(game, 5)->velocity.z, 4, 0.01);
    assert_true(game->host.window->controls.on_gamepad);
    unplug(held);
}

static void a_second_gamepad_plays_too_and_lets_go_of_nothing_on_the_first(void **state) {
    Game *game = begin(*state, true);
    SDL_Joystick *first = plug_in(game), *second = plug_in(game);
    int button = control_from_name("pad x", &(Suggestion){0});
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_X, 1);
    press(game, second, "X");
    assert_float_equal(game->host.window->controls.values[button], 1, 0);
    assert_float_equal(
        tilt(game, second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN, 10)->velocity.z, 4,
        0.01);
    unplug(first);
    unplug(second);
}

static int64_t ticks_after(Game *game, SDL_WindowEventID change) {
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
    int64_t before = game->world->tick;
    frames(game, 3);
    return game->world->tick - before;
}

static void a_minimized_game_pauses_and_comes_back_at_its_menu(void **state) {
    Game *game = begin(*state, true);
    assert_int_equal(ticks_after(game, SDL_WINDOWEVENT_FOCUS_LOST), 6);
    assert_int_equal(ticks_after(game, SDL_WINDOWEVENT_MINIMIZED), 0);
    assert_int_equal(ticks_after(game, SDL_WINDOWEVENT_RESTORED), 0);
    SDL_Joystick *pad = plug_in(game);
    press(game, pad, "B");
    assert_int_equal(ticks_after(game, SDL_WINDOWEVENT_FOCUS_GAINED), 6);
    unplug(pad);
}

// It runs at 3 m/s across the picture, which is 144 frames a second. The view hands what it sees
// back as input.
static void the_view_finds_a_moving_actor_where_it_is_drawn(void **state) {
    Session *session = *state;
    scratch_write(&session->scratch, "scripts/init.lua",
                  "for _, name in ipairs({ 'whole', 'position', 'eye', 'socket' }) do "
                  "aggro.input.action(name) end "
                  "local runner = aggro.actor('runner', { model = 'base:models/knight.glb', speed "
                  "= 3, start = 'on' }) "
                  "runner.states.on = { update = function(self) self:move(vec3(-3, 0, 0)) end }");
    scratch_write(&session->scratch, "assets/levels/bare.lua",
                  "return { boxes = { { min = vec3(-9, -1, -9), max = vec3(9, 0, 9) } }, spawns = {"
                  "  { type = 'base:player', position = vec3() },"
                  "  { type = 'runner', position = vec3(3, 0, 6), props = { yaw = -90 } } } }");
    scratch_write(
        &session->scratch, "scripts/view/signs.lua",
        "aggro.on('frame', function() local it = aggro.world.actors({ type = 'runner' })[1] "
        "for name, place in pairs({ whole = it, position = it:position() + vec3(0, 2, 0),"
        "  eye = it:eye(), socket = it:socket('head') }) do "
        "aggro.input.set(name, (aggro.camera.project(place))) end end)");
    Game *game = begin(session, true);
    frames(game, 20);
    static const char *const NAMES[] = {"whole", "position", "eye", "socket"};
    double last[COUNT_OF(NAMES)];
    double step = 3.0 / 144 / 6 * game->host.window->height / 2 / tan(65 * M_PI / 360);
    for (int frame = 0; frame < 12; frame++) {
        assert_true(play_frame(game, 1.0 / 144));
        for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
            double x = input_find(&game->world->input, NAMES[i])->held;
            if (frame > 0) assert_float_equal(x - last[i], step, step / 10);
            last[i] = x;
        }
    }
}

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, make_session, end_session)
SUITE(play_suite, PLAYED(a_gamepad_plugged_in_at_the_title_plays_and_can_be_pulled_out),
      PLAYED(an_idle_gamepad_changes_nothing),
      PLAYED(a_second_gamepad_plays_too_and_lets_go_of_nothing_on_the_first),
      PLAYED(a_minimized_game_pauses_and_comes_back_at_its_menu),
      PLAYED(the_view_finds_a_moving_actor_where_it_is_drawn),
      PLAYED(a_gamepad_alone_binds_an_action_anew_and_quits),
      PLAYED(the_first_motion_after_capture_or_focus_turns_nothing),
      PLAYED(a_bake_is_shown_without_the_world_and_changes_nothing),
      PLAYED(look_speed_and_inverting_come_from_the_settings));
