#include "content/model/skin.h"
#include "render/scene/simplify.h"
#include "tests/unit/unit.h"

static const Color RED = {1, 0, 0, 1};

static void check_simplified(Model *model, uint32_t wanted, uint32_t most) {
    Bounds whole = model_bounds(model);
    float across = vec3_distance(whole.min, whole.max);
    Model simple = model_simplified(model, NULL, whole.max.y - whole.min.y, wanted);
    Bounds left = model_bounds(&simple);
    assert_in_range(simple.indices.count / 3, wanted / 4, most);
    assert_true(vec3_distance(left.min, left.max) > 0.6f * across);
    for (uint32_t i = 0; i < simple.indices.count; i++) {
        assert_true(simple.indices.items[i] < simple.vertices.count);
        Vec3 color = simple.vertices.items[simple.indices.items[i]].color;
        assert_true(vec3_distance(color, (Vec3){1, 0, 0}) < 0.01f);
    }
    model_free(&simple);
    model_free(model);
}

TEST(a_simplified_model_keeps_its_size_and_colour) {
    Model model = {0};
    model_add_capsule(&model, 0.4f, 1.8f, RED);
    assert_true(model.indices.count / 3 > 100);
    check_simplified(&model, 48, 48);
}

TEST(a_simplified_model_of_voxels_is_small_too) {
    enum { SIDE = 12 };
    Model model = {0};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        Vec3 corner = {(float)x, (float)y, (float)z};
        model_add_box(&model, (Bounds){corner, vec3_add(corner, (Vec3){1, 1, 1})}, RED);
    }
    check_simplified(&model, 100, 200);
}

SUITE(simplify, cmocka_unit_test(a_simplified_model_keeps_its_size_and_colour),
      cmocka_unit_test(a_simplified_model_of_voxels_is_small_too));
