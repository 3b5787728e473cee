#include "content/geometry.h"
#include "tests/unit/unit.h"

static Geometry three_boxes(Finish first, Finish last) {
    Geometry geometry = {0};
    geometry_add_finished_box(&geometry, (Bounds){{0, 0, 0}, {1, 1, 1}}, first);
    geometry_add_finished_box(&geometry, (Bounds){{2, 0, 0}, {3, 1, 1}}, (Finish){0});
    geometry_add_finished_box(&geometry, (Bounds){{4, 0, 0}, {5, 1, 1}}, last);
    return geometry;
}

TEST(a_levels_looks_change_neither_its_hash_nor_its_bounds) {
    Finish glowing = {.glow = {1, 0, 0}}, scenery = {.intangible = true};
    Geometry plain = three_boxes((Finish){0}, (Finish){0}), dressed = three_boxes(glowing, glowing);
    geometry_add_finished_box(&dressed, (Bounds){{100, 0, 0}, {200, 50, 50}}, scenery);
    geometry_add_ramp(&dressed, vec3_of(9, 0, 0), vec3_of(9, 2, 9), 2, scenery);
    geometry_finish(&plain);
    geometry_finish(&dressed);
    assert_int_equal(dressed.hash, plain.hash);
    assert_float_equal(dressed.bounds.max.x, 5, 0);
    assert_int_equal(dressed.model.parts.count, 3);
    assert_int_equal(dressed.model.indices.count, 5 * 36);
    geometry_free(&plain);
    geometry_free(&dressed);
}

SUITE(geometry, cmocka_unit_test(a_levels_looks_change_neither_its_hash_nor_its_bounds));
