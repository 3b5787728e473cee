// FBX's takes and blend shapes, and files from real exporters.
#include "content/model/clip_names.h"
#include "content/model/morph.h"
#include "content/model/skin.h"
#include "tests/unit/content/fbx_samples.h"
#include "tests/unit/unit.h"

#include <stdio.h>

// clang-format off
// Take 20 has layer 21, whose group 22 has curve 23, with keys at 0, 1 and 2 s.
#define TAKE(span, defaults)                                                                       \
    OBJECT("AnimationStack", 20, "Rig|Walk", "", PROPERTIES(span))                                 \
    OBJECT("AnimationLayer", 21, "", "", "")                                                       \
    OBJECT("AnimationCurveNode", 22, "", "", PROPERTIES(defaults))
#define CURVE(id, shape, ...)                                                                      \
    OBJECT("AnimationCurve", id, "", "",                                                           \
           LIST("KeyTime", 3, 0, 141120000, 282240000) LIST("KeyValueFloat", 3, __VA_ARGS__)       \
               shape)
#define SHAPE(flags, ...)                                                                          \
    LIST("KeyAttrFlags", 1, flags)                                                                 \
    LIST("KeyAttrDataFloat", 4, __VA_ARGS__) LIST("KeyAttrRefCount", 1, 3)
#define DRIVING(target, property, part)                                                            \
    LINK(1, 0) LINK(21, 20) LINK(22, 21) DRIVE(22, target, property) DRIVE(23, 22, part)

TEST(keys_may_be_straight_stepped_or_curved) {
    static const struct {
        const char *curve;
        float at_quarter;
    } CASES[] = {
        {CURVE(23, SHAPE(4, 0, 0, 0, 0), 0, 8, 0), 2},
        {CURVE(23, SHAPE(2, 0, 0, 0, 0), 0, 8, 0), 0},
        {CURVE(23, SHAPE(258, 0, 0, 0, 0), 0, 8, 0), 8},
        // Hermite's, level at both ends, as Maya's automatic tangents are at a peak.
        {CURVE(23, SHAPE(24840, 0, 0, 0, 0), 0, 8, 0), 8 * 0.15625f},
        // The same, with a slope of 8 through the middle key.
        {CURVE(23, SHAPE(24840, 0, 0, 0, 0), 0, 8, 16), 8 * 0.15625f - 8 * 0.046875f},
        // It leaves at a slope of 16, whose bits those are.
        {CURVE(23, SHAPE(1032, 1098907648, 0, 0, 0), 0, 8, 0), 8 * 0.15625f + 16 * 0.140625f},
        // Level tangents that reach nowhere leave a straight line.
        {CURVE(23, SHAPE(50332680, 0, 0, 0, 0), 0, 8, 0), 2},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char objects[1024];
        snprintf(objects, sizeof objects, NODE(1, "a", "Null", "") TAKE("", "") "%s",
                 CASES[i].curve);
        Model model = read_fbx(METRES, objects, DRIVING(1, "Lcl Translation", "d|X"));
        const Clip *clip = model.clips.items;
        assert_float_equal(clip->seconds, 2, 1e-6);
        assert_float_equal(node_pose(&model, clip, 0.25f, "a").origin.x, CASES[i].at_quarter, 0.01);
        assert_float_equal(node_pose(&model, clip, 1, "a").origin.x, 8, 1e-4);
        model_free(&model);
    }
}

TEST(a_take_starts_at_zero_and_keeps_what_it_does_not_key) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Null", P("Lcl Translation", 9, 9, 9))
        TAKE(P("LocalStart", 70560000) P("LocalStop", 493920000), P("d|Y", 5))
        CURVE(23, "", 0, 8, 2)
        OBJECT("AnimationStack", 30, "Empty", "", ""),
        DRIVING(1, "Lcl Translation", "d|X"));
    const Clip *clip = model_find_clip(&model, "Walk");
    assert_int_equal(model.clips.count, 1);
    assert_ptr_equal(clip, model_find_clip(&model, "Rig|Walk"));
    assert_float_equal(clip->seconds, 3, 1e-6);
    assert_vec3(node_pose(&model, clip, 0, "a").origin, 4, 5, 9);
    assert_vec3(node_pose(&model, clip, 3, "a").origin, 2, 5, 9);
    model_free(&model);
}

TEST(a_rigid_part_turns_all_the_way_round_its_pivot) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Mesh", P("RotationPivot", 3, 0, 0)) TRIANGLE("")
        TAKE("", "")
        CURVE(23, "", 0, 360, 360),
        DRIVING(1, "Lcl Rotation", "d|Z") LINK(9, 1));
    assert_vec3(corner_pose(&model, model.clips.items, 0.5f, 1), 5, 0, 0);
    check_vec3_near(corner_pose(&model, model.clips.items, 0.25f, 1), vec3_of(3, -2, 0), 0.02f,
                    __FILE__, __LINE__);
    model_free(&model);
}

TEST(a_second_layer_adds_to_the_first_by_its_weight) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Null", "")
        TAKE("", "")
        CURVE(23, "", 0, 8, 0)
        OBJECT("AnimationLayer", 31, "", "", PROPERTIES(P("Weight", 50)))
        OBJECT("AnimationCurveNode", 32, "", "", "")
        CURVE(33, "", 2, 2, 2),
        DRIVING(1, "Lcl Translation", "d|X") LINK(31, 20) LINK(32, 31)
        DRIVE(32, 1, "Lcl Translation") DRIVE(33, 32, "d|X"));
    assert_vec3(node_pose(&model, model.clips.items, 1, "a").origin, 9, 0, 0);
    model_free(&model);
}

TEST(a_blend_shape_has_its_resting_weight_and_its_keys) {
    Model model = read_fbx(
        "",
        NODE(1, "a", "Mesh", "") TRIANGLE("")
        OBJECT("Deformer", 2, "", "BlendShape", "")
        OBJECT("Deformer", 3, "Smile", "BlendShapeChannel", "DeformPercent: 25\n")
        OBJECT("Geometry", 4, "", "Shape", LIST("Indexes", 1, 2) LIST("Vertices", 3, 0, 0, 40))
        TAKE("", "")
        CURVE(23, "", 0, 80, 0),
        DRIVING(3, "DeformPercent", "d|DeformPercent") LINK(9, 1) LINK(2, 9) LINK(3, 2) LINK(4, 3));
    float weight = 0;
    assert_int_equal(model.morphs.count, 1);
    assert_string_equal(model.morphs.items[0].name, "Smile");
    assert_vec3(corner_pose(&model, NULL, 0, 2), 0, 0.02f, 0.1f);
    clip_sample_morphs(model.clips.items, 0.5f, 0, model.nodes.count, &weight);
    assert_float_equal(weight, 0.4, 1e-5);
    model_free(&model);
}

// The figures are as ufbx reads these files.
TEST(real_exporters_files_have_their_sizes_and_clips) {
    static const struct {
        const char *name, *clip;
        uint32_t triangles, clips, morphs;
        float seconds;
        Vec3 size;
        float tolerance;
    } FILES[] = {
        {"Male_Casual.fbx", "Man_Idle", 1854, 11, 0, 4.17f, {1.43f, 4.83f, 0.82f}, 0.01f},
        {"kenney/characterMedium.fbx", NULL, 1604, 0, 0, 0, {3.62f, 3.76f, 1.05f}, 0.01f},
        {"kenney/idle.fbx", "Idle", 0, 2, 0, 1.07f, {0, 0, 0}, 0},
        {"kenney/run.fbx", "Root|Run", 0, 2, 0, 0.67f, {0, 0, 0}, 0},
        {"ufbx/maya_game_sausage_7500_ascii_combined.fbx",
         "deform",
         44,
         3,
         0,
         0.83f,
         {0.01f, 0.033f, 0.01f},
         1e-3f},
        {"ufbx/max_transformed_skin_7500_ascii.fbx",
         "Take 001",
         176,
         1,
         0,
         3.33f,
         {0.605f, 0.553f, 0.202f},
         1e-3f},
        {"ufbx/blender_340_z_up_7400_binary.fbx", NULL, 26, 0, 0, 0, {2, 4, 2}, 1e-3f},
        {"ufbx/maya_blend_shape_cube_7700_ascii.fbx", "Take 001", 12, 1, 2, 4.96f, {0, 0, 0}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Model model = sample_shared(FILES[i].name);
        Bounds bounds = model_bounds(&model);
        assert_int_equal(model.indices.count / 3, FILES[i].triangles);
        assert_int_equal(model.clips.count, FILES[i].clips);
        assert_int_equal(model.morphs.count, FILES[i].morphs);
        if (FILES[i].tolerance > 0)
            check_vec3_near(vec3_sub(bounds.max, bounds.min), FILES[i].size, FILES[i].tolerance,
                            __FILE__, __LINE__);
        if (FILES[i].clip)
            assert_float_equal(model_find_clip(&model, FILES[i].clip)->seconds, FILES[i].seconds,
                               0.005);
        model_free(&model);
    }
}

TEST(a_real_death_carries_the_hips_as_far_as_it_should) {
    Model model = sample_shared("Male_Casual.fbx");
    const Clip *clip = model_find_clip(&model, "HumanArmature|Man_Death");
    Vec3 travel = vec3_sub(node_pose(&model, clip, clip->seconds, "Hips").origin,
                           node_pose(&model, clip, 0, "Hips").origin);
    check_vec3_near(travel, vec3_of(0.01f, -1.6f, 1.76f), 0.01f, __FILE__, __LINE__);
    model_free(&model);
}
// clang-format on

SUITE(fbx_takes, cmocka_unit_test(keys_may_be_straight_stepped_or_curved),
      cmocka_unit_test(a_take_starts_at_zero_and_keeps_what_it_does_not_key),
      cmocka_unit_test(a_rigid_part_turns_all_the_way_round_its_pivot),
      cmocka_unit_test(a_second_layer_adds_to_the_first_by_its_weight),
      cmocka_unit_test(a_blend_shape_has_its_resting_weight_and_its_keys),
      cmocka_unit_test(real_exporters_files_have_their_sizes_and_clips),
      cmocka_unit_test(a_real_death_carries_the_hips_as_far_as_it_should));
