// The recorder's state machine, in the turns that whole replays seldom take.
#include "app/replay/state.h"
#include "tests/unit/unit.h"

TEST(a_drivers_ticks_leave_its_own_record_playing) {
    RecorderState machine = {0};
    RecorderMode before_driver = state_begin_playback(&machine);
    state_end_playback(&machine, state_begin_playback(&machine));
    assert_int_equal(machine.mode, MODE_PLAYING_BACK);
    state_end_playback(&machine, before_driver);
    assert_int_equal(machine.mode, MODE_RECORDING);
}

TEST(one_driver_runs_at_a_time_and_only_a_running_one_is_stopped) {
    RecorderState machine = {0};
    Error error;
    state_stop_driver(&machine);
    assert_true(state_begin_driver(&machine, &error));
    assert_false(state_begin_driver(&machine, &error));
    assert_string_equal(error.message, "a script is driving already");
    state_stop_driver(&machine);
    assert_int_equal(machine.driver, DRIVER_STOPPING);
    state_end_driver(&machine);
    assert_true(state_begin_driver(&machine, &error));
    assert_int_equal(machine.driver, DRIVER_RUNNING);
}

TEST(a_strict_check_outlasts_other_scripts_and_keeps_its_first_difference) {
    RecorderState lenient = {0}, strict = {0};
    state_expect_differences(&lenient);
    assert_false(state_is_checking(&lenient));

    state_check_strictly(&strict);
    state_expect_differences(&strict);
    assert_true(state_is_checking(&strict));
    assert_true(state_begin_driver(&strict, &(Error){0}));
    state_fail_digest(&strict, "first");
    state_fail(&strict, "second");
    state_stop_checking(&strict);
    assert_int_equal(strict.checking, CHECKING_FAILED);
    assert_int_equal(strict.driver, DRIVER_STOPPING);
    assert_string_equal(strict.difference.message, "first");
}

SUITE(recorder_state_suite, cmocka_unit_test(a_drivers_ticks_leave_its_own_record_playing),
      cmocka_unit_test(one_driver_runs_at_a_time_and_only_a_running_one_is_stopped),
      cmocka_unit_test(a_strict_check_outlasts_other_scripts_and_keeps_its_first_difference));
