#include "math/angles.h"
#include "tests/unit/unit.h"

TEST(a_yaw_is_the_c_librarys_all_the_way_round) {
    for (int step = -18000; step <= 18000; step++) {
        double length = step % 3 ? 1e-3 : 1e5, angle = step * PI / 18000;
        float x = (float)(length * sin(angle)), z = (float)(length * cos(angle));
        assert_true(fabs(yaw_of(x, z) - atan2((double)x, (double)z) * 180 / PI) < 2e-5);
    }
    assert_true(yaw_of(0, 2) == 0 && yaw_of(2, 0) == 90 && yaw_of(-2, 0) == -90);
    assert_true(yaw_of(0, -2) == 180 && yaw_of(2, 2) == 45);
}

TEST(a_turn_is_the_c_librarys_all_the_way_round) {
    for (int step = -18000; step <= 18000; step++) {
        float yaw = (float)step / 100;
        Quat turn = turn_of(yaw);
        assert_true(fabs(turn.y - sin(yaw * PI / 360)) < 1e-7);
        assert_true(fabs(turn.w - cos(yaw * PI / 360)) < 1e-7);
    }
    assert_true(turn_of(0).y == 0 && turn_of(0).w == 1);
    assert_true(turn_of(180).y == 1 && turn_of(180).w == 0);
}

SUITE(angles_suite, cmocka_unit_test(a_yaw_is_the_c_librarys_all_the_way_round),
      cmocka_unit_test(a_turn_is_the_c_librarys_all_the_way_round));
