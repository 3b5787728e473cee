// FBX's units, nodes, meshes and materials.
#include "tests/unit/content/fbx_samples.h"
#include "tests/unit/unit.h"

// clang-format off
#define PLACED LINK(1, 0) LINK(9, 1)
#define Z_UP P("UpAxis", 2) P("FrontAxis", 1) P("FrontAxisSign", -1)
#define TURNS P("RotationActive", 1)

TEST(an_fbx_arrives_in_metres_with_y_up) {
    static const struct {
        const char *settings;
        Vec3 tip, facing;
    } CASES[] = {
        {"", {0, 0.02f, 0.03f}, {0, 0, 1}},
        {P("UnitScaleFactor", 2.54), {0, 0.0508f, 0.0762f}, {0, 0, 1}},
        {METRES Z_UP, {0, 3, -2}, {0, 1, 0}},
        {METRES P("FrontAxisSign", -1), {0, 2, -3}, {0, 0, -1}}, // left-handed
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Model model =
            read_fbx(CASES[i].settings,
                     NODE(1, "a", "Mesh", P("Lcl Translation", 0, 0, 3)) TRIANGLE(""), PLACED);
        uint32_t tip = CASES[i].facing.z < 0 ? 0 : 2;
        check_vec3_near(corner_at(&model, tip)->position, CASES[i].tip, 1e-5f, __FILE__, __LINE__);
        assert_true(area_facing(&model, CASES[i].facing) > 0);
        model_free(&model);
    }
}

TEST(an_armature_s_scale_does_not_reach_what_its_bones_hold) {
    Model model = read_fbx(
        "",
        NODE(1, "Armature", "Null", P("Lcl Scaling", 100, 100, 100))
        NODE(2, "Hand", "LimbNode", P("Lcl Translation", 0, 1.5, 0)),
        LINK(1, 0) LINK(2, 1));
    assert_vec3(node_pose(&model, NULL, 0, "Hand").origin, 0, 1.5f, 0);
    assert_vec3(node_pose(&model, NULL, 0, "Hand").x, 1, 0, 0);
    assert_int_equal(model.vertices.count, 0);
    model_free(&model);
}

TEST(pivots_and_rotations_apply_in_fbx_s_order) {
    static const struct {
        const char *node;
        Vec3 corner; // that was at (1, 0, 0)
    } CASES[] = {
#define CASE(list, ...)                                                                            \
    {                                                                                              \
        NODE(1, "a", "Mesh", list) TRIANGLE(""), {                                                 \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
        CASE(P("Lcl Rotation", 0, 0, 90) P("RotationPivot", 3, 0, 0), 3, -2, 0),
        CASE(P("Lcl Scaling", 2, 1, 1) P("ScalingPivot", 3, 0, 0) P("ScalingOffset", 0, 1, 0), -1,
             1, 0),
        CASE(P("Lcl Rotation", 0, 0, 90) P("RotationOffset", 5, 0, 0), 5, 1, 0),
        CASE(P("Lcl Rotation", 90, 0, 90), 0, 1, 0),
        CASE(TURNS P("RotationOrder", 5) P("Lcl Rotation", 90, 0, 90), 0, 0, 1),
        CASE(TURNS P("PreRotation", 90, 0, 0) P("Lcl Rotation", 0, 0, 90), 0, 0, 1),
        CASE(TURNS P("PostRotation", 0, 0, 90) P("Lcl Rotation", 90, 0, 0), 0, 0, -1),
        CASE(P("PreRotation", 0, 0, 90), 1, 0, 0),
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Model model = read_fbx(METRES, CASES[i].node, PLACED);
        check_vec3_near(corner_at(&model, 1)->position, CASES[i].corner, 1e-5f, __FILE__, __LINE__);
        assert_int_equal(model.nodes.count, 2);
        model_free(&model);
    }
}

TEST(a_geometric_transform_moves_the_mesh_and_not_the_children) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Mesh", P("GeometricTranslation", 0, 0, 4) P("GeometricScaling", 3, 1, 1))
        NODE(2, "child", "Null", P("Lcl Translation", 1, 0, 0)) TRIANGLE(""),
        PLACED LINK(2, 1));
    assert_vec3(corner_at(&model, 1)->position, 3, 0, 4);
    assert_vec3(model_find_node(&model, "child")->position, 1, 0, 0);
    model_free(&model);
}

TEST(a_maya_joint_may_ignore_its_parent_s_scale) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "LimbNode", P("Lcl Scaling", 3, 1, 1))
        NODE(
            2, "b", "LimbNode", P("InheritType", 2) P("Lcl Translation", 1, 0, 0)
            P("Lcl Rotation", 0, 0, 90))
        NODE(3, "c", "LimbNode", P("Lcl Translation", 1, 1, 0)),
        LINK(1, 0) LINK(2, 1) LINK(3, 2));
    assert_vec3(model_find_node(&model, "c")->position, 2, 1, 0);
    model_free(&model);
}

// It was bound at the origin, and now stands `rise` higher.
#define BONE(id, cluster, name, rise, weight)                                                      \
    NODE(id, name, "LimbNode", P("Lcl Translation", 0, rise, 0))                                   \
    OBJECT("Deformer", cluster, "", "Cluster",                                                     \
           LIST("Indexes", 1, 0) LIST("Weights", 1, weight)                                        \
               LIST("Transform", 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)               \
                   LIST("TransformLink", 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1))
#define BOUND(id, cluster) LINK(id, 0) LINK(id, cluster) LINK(cluster, 8)

TEST(a_skin_keeps_four_bones_whatever_their_names) {
    Model model = read_fbx(
        METRES,
        NODE(1, "Head", "Mesh", P("Lcl Translation", 7, 0, 0)) TRIANGLE("")
        OBJECT("Deformer", 8, "", "Skin", "")
        BONE(2, 12, "Head", 1, 0.4)
        BONE(3, 13, "b", 100, 0.05)
        BONE(4, 14, "b", 2, 0.2)
        BONE(5, 15, "b", 3, 0.1)
        BONE(6, 16, "b", 4, 0.1),
        PLACED LINK(8, 9) BOUND(2, 12) BOUND(3, 13) BOUND(4, 14) BOUND(5, 15) BOUND(6, 16));
    assert_vec3(corner_pose(&model, NULL, 0, 0), 0, (0.4f + 0.4f + 0.3f + 0.4f) / 0.8f, 0);
    assert_vec3(corner_pose(&model, NULL, 0, 1), 8, 0, 0); // which no bone holds
    assert_vec3(model_find_node(&model, "Head")->position, 0, 1, 0);
    assert_vec3(model_find_node(&model, "Head_mesh")->position, 7, 0, 0);
    model_free(&model);
}

#define LAYER(kind, mapping, data)                                                                 \
    kind ": 0 {\nMappingInformationType: '" mapping "'\nReferenceInformationType: 'Direct'\n" data \
         "}\nLayer: 0 {\nLayerElement: {\nType: '" kind "'\nTypedIndex: 0\n}\n}\n"
#define ONE_MATERIAL LAYER("LayerElementMaterial", "AllSame", LIST("Materials", 1, 0))
#define TYPED(name, type, ...) "P: '" name "', '" type "', '', 'A+U'," #__VA_ARGS__ "\n"
#define PAINTED(list)                                                                              \
    NODE(1, "a", "Mesh", "") TRIANGLE(ONE_MATERIAL) OBJECT("Material", 2, "", "", PROPERTIES(list))

TEST(a_material_gives_colour_glow_and_opacity) {
    Model model = read_fbx(
        METRES,
        PAINTED(
            TYPED("DiffuseColor", "Color", 1, 0.5, 0) TYPED("DiffuseFactor", "Number", 0.5)
            TYPED("EmissiveColor", "Color", 0, 0, 0.25) TYPED("Opacity", "double", 0.75)),
        PLACED LINK(2, 1));
    const Material *material = &model.parts.items[0].material;
    assert_vec3(corner_at(&model, 0)->color, 0.5f, 0.25f, 0);
    assert_vec3(material->glow, 0, 0, 0.25f);
    assert_true(material->alpha == ALPHA_BLEND && material->opacity == 0.75f);
    model_free(&model);

    model = read_fbx(
        METRES,
        PAINTED(
            TYPED("TransparentColor", "Color", 1, 1, 1) TYPED("TransparencyFactor", "Number", 1)),
        PLACED LINK(2, 1));
    assert_int_equal(model.parts.items[0].material.alpha, ALPHA_OPAQUE);
    model_free(&model);
}

#define COLOURED(...)                                                                              \
    NODE(1, "a", "Mesh", "")                                                                       \
    TRIANGLE(LAYER("LayerElementColor", "ByPolygonVertex", LIST("Colors", 12, __VA_ARGS__)))

TEST(vertex_colours_are_srgb_unless_all_are_black) {
    Model model = read_fbx(METRES, COLOURED(1, 0, 0, 1, 0, 0.5, 0, 1, 0, 0, 0, 1), PLACED);
    assert_vec3(corner_at(&model, 0)->color, 0.8f, 0, 0);
    assert_vec3(corner_at(&model, 1)->color, 0, 0.8f * 0.21404f, 0);
    model_free(&model);
    model = read_fbx(METRES, COLOURED(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1), PLACED);
    assert_vec3(corner_at(&model, 0)->color, 0.8f, 0.8f, 0.8f);
    model_free(&model);
}

TEST(texture_coordinates_start_at_the_bottom) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Mesh", "")
        TRIANGLE(
            LAYER("LayerElementUV", "ByPolygonVertex", LIST("UV", 6, 0.5, 0.25, 1, 0, 0, 1))),
        PLACED);
    assert_true(corner_at(&model, 0)->u == 0.5f && corner_at(&model, 0)->v == 0.75f);
    model_free(&model);
}

TEST(a_layer_with_no_values_is_ignored) {
    Model model = read_fbx(
        METRES, NODE(1, "a", "Mesh", "") TRIANGLE(LAYER("LayerElementUV", "ByVertice", "")), PLACED);
    assert_int_equal(model.indices.count, 3);
    model_free(&model);
}

#define SMOOTH                                                                                     \
    "LayerElementNormal: 0 {\nMappingInformationType: 'ByVertice'\n"                               \
    "ReferenceInformationType: 'IndexToDirect'\n"                                                  \
    "Normals: *6 {\na: 1,0,0,0,1,0\n}\nNormalsIndex: *4 {\na: 1,0,0,1\n}\n}\n"                     \
    "Layer: 0 {\nLayerElement: {\nType: 'LayerElementNormal'\nTypedIndex: 0\n}\n}\n"

TEST(normals_may_be_indexed_by_vertex_as_blender_4_has_them) {
    Model model = read_fbx(
        METRES,
        NODE(1, "a", "Mesh", "")
        OBJECT(
            "Geometry", 9, "", "Mesh", LIST("Vertices", 12, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
            LIST("PolygonVertexIndex", 6, 0, 1, -3, 0, 2, -4) SMOOTH),
        PLACED);
    assert_int_equal(model.vertices.count, 4);
    assert_vec3(corner_at(&model, 4)->normal, 1, 0, 0);
    assert_vec3(corner_at(&model, 5)->normal, 0, 1, 0);
    model_free(&model);
}

TEST(only_the_finest_level_of_detail_is_kept) {
    Model model = read_fbx(
        METRES,
        NODE(1, "rock_LOD0", "Mesh", "")
        NODE(2, "rock_LOD1", "Mesh", "")
        NODE(3, "tree_LOD1", "Mesh", "") TRIANGLE(""),
        PLACED LINK(2, 0) LINK(9, 2) LINK(3, 0) LINK(9, 3));
    assert_int_equal(model.indices.count, 6);
    model_free(&model);
}

TEST(a_node_brings_its_light_and_the_user_s_properties) {
    Model model = read_fbx(
        "",
        NODE(
            1, "caf\xe9", "Light", P("Lcl Translation", 0, 300, 0) TYPED("health", "int", 7)
            TYPED("MaxHandle", "int", 1))
        OBJECT("NodeAttribute", 2, "", "Light", PROPERTIES(P("Color", 1, 0, 0))),
        LINK(1, 0) LINK(2, 1));
    const ModelNode *node = model_find_node(&model, "café");
    assert_non_null(node);
    assert_int_equal(node->extras.members.count, 1);
    assert_string_equal(node->extras.members.items[0].key, "health");
    assert_true(node->extras.members.items[0].number == 7);
    assert_int_equal(model.lights.count, 1);
    assert_vec3(model.lights.items[0].position, 0, 3, 0);
    assert_true(model.lights.items[0].color.x > 0.5f && model.lights.items[0].color.y == 0);
    model_free(&model);
}

TEST(a_bad_fbx_is_refused_with_the_reason) {
    static const char *const CASES[][2] = {
        {"", "not an FBX file"},
        {"<html>404</html>", "not an FBX file"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"FBXHeaderExtension: {\nFBXVersion: 6100\n}\n", "FBX 6100, which is too old"},
        {"FBXHeaderExtension: {\n}\nObjects: {\n}\n", "has no Connections"},
        {"FBXHeaderExtension: {\n}\nObjects: {\n", "ends too soon"},
        {"FBXHeaderExtension: {\n}\n}\n", "closes nothing, on line 3"},
        {"Kaydara FBX Binary  ", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("a.fbx", sample_text(CASES[i][0]), CASES[i][1]);
    sample_refused("a.fbx", sample_fbx("", "", ""), "has no triangles");
    sample_refused("a.fbx", sample_fbx(P("UnitScaleFactor", 0), "", ""), "its unit");
    sample_refused("a.fbx",
                   sample_fbx("", NODE(1, "a", "Null", P("Lcl Translation", nan, 0, 0)), PLACED),
                   "not a number");
    sample_refused(
        "a.fbx",
        sample_fbx("",
                   NODE(1, "a", "Mesh", "")
                       OBJECT("Geometry", 9, "", "Mesh",
                              LIST("Vertices", 3, 0, 0, 0) LIST("PolygonVertexIndex", 3, 0, 1, -3)),
                   PLACED),
        "out of range");
}

// Assimp goes round the loop until its stack is spent.
TEST(a_crash_of_assimp_is_an_ordinary_error) {
    sample_refused("a.fbx",
                   sample_fbx("", NODE(1, "a", "Mesh", "") NODE(2, "b", "Null", "") TRIANGLE(""),
                              PLACED LINK(2, 1) LINK(1, 2)),
                   "the reader of FBX failed on it");
}
// clang-format on

SUITE(fbx, cmocka_unit_test(an_fbx_arrives_in_metres_with_y_up),
      cmocka_unit_test(an_armature_s_scale_does_not_reach_what_its_bones_hold),
      cmocka_unit_test(pivots_and_rotations_apply_in_fbx_s_order),
      cmocka_unit_test(a_geometric_transform_moves_the_mesh_and_not_the_children),
      cmocka_unit_test(a_maya_joint_may_ignore_its_parent_s_scale),
      cmocka_unit_test(a_skin_keeps_four_bones_whatever_their_names),
      cmocka_unit_test(a_material_gives_colour_glow_and_opacity),
      cmocka_unit_test(vertex_colours_are_srgb_unless_all_are_black),
      cmocka_unit_test(texture_coordinates_start_at_the_bottom),
      cmocka_unit_test(normals_may_be_indexed_by_vertex_as_blender_4_has_them),
      cmocka_unit_test(a_layer_with_no_values_is_ignored),
      cmocka_unit_test(only_the_finest_level_of_detail_is_kept),
      cmocka_unit_test(a_node_brings_its_light_and_the_user_s_properties),
      cmocka_unit_test(a_bad_fbx_is_refused_with_the_reason),
      cmocka_unit_test(a_crash_of_assimp_is_an_ordinary_error));
