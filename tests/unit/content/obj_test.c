#include "content/load.h"
#include "content/model/skin.h"
#include "tests/unit/content/samples.h"
#include "tests/unit/unit.h"

#define SQUARE "v 0 0 0\nv 0 0 2.5\nv 2 0 2.5\nv 2 0 0\n"

static const Vec3 UP = {0, 1, 0}, DOWN = {0, -1, 0};

TEST(every_spelling_of_one_floor_gives_that_floor) {
    static const char *const SPELLINGS[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f -4 -3 -2 -1\nv 9 9 9\n",
        "f 1 2 3\nf 1 3 4\n" SQUARE,
        SQUARE "vt 0\nvn 0 2 0\nf 1/1/1 2//1 3/1 4//\n",
        SQUARE "vn nan nan nan\nvt 1.#QNAN 0\nf 1/1/1 2/1/1 3/1/1 4/1/1\n",
        SQUARE "f 1/1/1 2/2/2 3/3/3 4/4/4\n",
        SQUARE "f 1 2 \\\n 3\\ \r\n\t4\n",
        SQUARE "# from C:\\models\\\nf 1 2 3 4# the floor\n",
        SQUARE "o a room\ng\ns off\nusemtl none\nl 1 2\np 1\nf 1 2\nvp 0.5\nfo 1 2 3 4\n",
        "\xef\xbb\xbfv 0 0 0\r\n\r\n  v\t0\t0\t2.5 # far\r\nv 2 0 2.5\r\nv 2 0 0 \r\nf 1 2 3 4\r\n",
        "v 0 0 0\rv 0 0 2.5\rv 2 0 2.5\rv 2 0 0\rf 1 2 3 4\r",
        "v -0 +0 .0\nv 0. 0 25e-1 1.0\nv 2 0 .25E+1\nv 2 0 0#\nf +1 02 3 4\n",
        "v 0,0 0 0\nv 0 0 2,5\nv 2 0 2,5\nv 2 0 0\nf 1 2 3 4\n",
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Model model = sample_read("/a.OBJ", sample_text(SPELLINGS[i]));
        assert_int_equal(model.indices.count, 6);
        assert_float_equal(area_facing(&model, UP), 5, 1e-6);
        assert_vec3(corner_at(&model, 0)->normal, 0, 1, 0);
        assert_vec3(model_bounds(&model).max, 2, 0, 2.5f);
        model_free(&model);
    }
}

TEST(a_concave_face_keeps_its_outline) {
    static const struct {
        const char *text;
        float area;
    } CASES[] = {
        // A dart, a U with a corner on a straight edge, and a ring joined to its hole.
        {"v 0 0 0\nv 1 0 4\nv 2 0 0\nv 1 0 1\nf 1 2 3 4\n", 3},
        {"v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nv 1 0 0\n"
         "f 1 2 3 4 5 6 7 8 9\n",
         7},
        {"v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 1 0 1\nv 2 0 1\nv 2 0 2\nv 1 0 2\n"
         "f 1 2 3 4 1 5 6 7 8 5\n",
         8},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Model model = sample_read("/a.obj", sample_text(CASES[i].text));
        assert_float_equal(area_facing(&model, UP), CASES[i].area, 1e-6);
        assert_float_equal(area_facing(&model, DOWN), 0, 0);
        model_free(&model);
    }
}

TEST(vertex_colours_are_srgb_up_to_1_or_255) {
    static const char *const TEXTS[] = {"v 0 0 0 1 0.4 0\nv 0 0 1\nv 1 0 0\nf 1 2 3",
                                        "v 0 0 0 255 102 0\nv 0 0 1\nv 1 0 0\nf 1 2 3"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Model model = sample_read("/a.obj", sample_text(TEXTS[i]));
        assert_vec3(corner_at(&model, 0)->color, 1, 0.13287f, 0);
        assert_vec3(corner_at(&model, 1)->color, 0.6f, 0.6f, 0.6f);
        model_free(&model);
    }
}

TEST(an_mtl_gives_colour_glow_opacity_and_textures) {
    char path[PATH_SIZE];
    Model model = {0};
    Error error;
    assert_true(files_absolute("tests/spec/fixtures/lamp.obj", path, &error));
    assert_true(model_load(&model, path, &error));
    assert_int_equal(model.parts.count, 2);
    assert_int_equal(model.images.count, 1);
    const ModelPart *stand = &model.parts.items[0], *shade = &model.parts.items[1];
    const Vertex *corner = corner_at(&model, stand->first);
    assert_vec3(corner->color, 1, 1, 1);
    assert_vec3(vec3_of(corner->u, corner->v, 0), 1.5f, 0.25f, 0);
    assert_true(stand->material.image == 0 && stand->material.alpha == ALPHA_OPAQUE);
    assert_vec3(corner_at(&model, shade->first)->color, 0.5f, 0.25f, 0);
    assert_vec3(shade->material.glow, 2, 2, 2);
    assert_true(shade->material.image == 0 && shade->material.alpha == ALPHA_BLEND);
    assert_float_equal(shade->material.opacity, 0.75, 0);
    model_free(&model);
}

TEST(a_mistake_in_an_obj_is_given_its_line) {
    static const char *const CASES[][2] = {
        {SQUARE "f 1 2 \\\n3\nf 1 2 5\n", "a.obj:7: a face has vertex 5, and the last is 4"},
        {SQUARE "vn 0 1 0\nf 1//2 2//2 3//2\n", "a.obj:6: a face has normal 2"},
        {SQUARE "f 0 1 2\n", "a.obj:5: \"0\" is not a vertex"},
        {SQUARE "f -5 1 2\n", "a.obj:5: \"-5\" is not a vertex"},
        {SQUARE "f 1 2 3x\n", "a.obj:5: \"3x\" is not a vertex"},
        {"\nv 1 2\n", "a.obj:2: a vertex needs three numbers, and this has 2"},
        {"v 1 inf 2\n", "a.obj:1: a vertex needs three numbers, and \"inf\" is not one"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("/a.obj", sample_text(CASES[i][0]), CASES[i][1]);
}

SUITE(obj, cmocka_unit_test(every_spelling_of_one_floor_gives_that_floor),
      cmocka_unit_test(a_concave_face_keeps_its_outline),
      cmocka_unit_test(vertex_colours_are_srgb_up_to_1_or_255),
      cmocka_unit_test(an_mtl_gives_colour_glow_opacity_and_textures),
      cmocka_unit_test(a_mistake_in_an_obj_is_given_its_line));
