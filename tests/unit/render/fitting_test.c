#include "render/light/irradiance.h"
#include "tests/unit/unit.h"

// What a lamp at the origin gives a point 2 m along X, with one box near it.
static float light_past(Bounds box) {
    Geometry geometry = {0};
    geometry_add_box(&geometry, box, (Color){1, 1, 1, 1});
    assert_true(
        geometry_add_light(&geometry, (Light){.color = {1, 1, 1}, .range = 8}, &(Error){0}));
    Irradiance irradiance = irradiance_create(&geometry.model);
    IndexArray lamps = {0};
    array_push(NULL, &lamps, 0);
    Vec3 light = irradiance_from_lamps(&irradiance, &lamps, (Vec3){2, 0, 0}, (Vec3){-1, 0, 0});
    array_free(NULL, &lamps);
    irradiance_free(&irradiance);
    geometry_free(&geometry);
    return light.x;
}

TEST(a_lamp_does_not_shine_through_a_thin_wall_beside_it) {
    assert_true(light_past((Bounds){{0.2f, -3, -3}, {0.25f, 3, 3}}) == 0);
    assert_true(light_past((Bounds){{0.05f, -0.1f, -3}, {0.1f, 3, 3}}) == 0);
}

TEST(a_lamp_shines_out_of_its_lantern_and_out_of_a_wall_that_it_is_set_into) {
    assert_true(light_past((Bounds){{-0.15f, -0.2f, -0.15f}, {0.15f, 0.2f, 0.15f}}) > 0.5f);
    assert_true(light_past((Bounds){{0.1f, -0.2f, -0.2f}, {0.15f, 0.2f, 0.2f}}) > 0.5f);
    assert_true(light_past((Bounds){{-1, -3, -3}, {0.1f, 3, 3}}) > 0.5f);
}

SUITE(fitting_suite, cmocka_unit_test(a_lamp_does_not_shine_through_a_thin_wall_beside_it),
      cmocka_unit_test(a_lamp_shines_out_of_its_lantern_and_out_of_a_wall_that_it_is_set_into));
