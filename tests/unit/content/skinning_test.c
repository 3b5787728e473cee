#include "base/heap.h"
#include "content/load.h"
#include "content/model/skin.h"
#include "sim/animation/animation.h"
#include "tests/unit/content/gltf_oracle.h"
#include "tests/unit/content/samples.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>

// Through the pose that an actor is drawn in.
static Affine *joints_at(const Model *model, int clip, float seconds) {
    Animator animator = {0};
    animator.layers[0].end = model->nodes.count;
    if (clip >= 0)
        animator.layers[0].now = (Playing){.clip = &model->clips.items[clip], .seconds = seconds};
    Actor actor = {.traits.model = model, .animator = &animator};
    Poser poser = {0};
    const Affine *pose = animation_pose(&poser, &actor, 0);
    Affine *joints = model->joints.count ? heap_alloc(model->joints.count, sizeof *joints) : NULL;
    for (uint32_t i = 0; i < model->joints.count; i++)
        joints[i] =
            affine_after(&pose[model->joints.items[i].node], &model->joints.items[i].to_node);
    poser_free(&poser);
    return joints;
}

// To one part in 10,000 of the model's size.
static void compare(const Model *model, const Bytes *file, int clip, float seconds) {
    Corners expected = oracle_pose(file->data, clip, seconds);
    assert_int_equal(model->indices.count, expected.count);
    Bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < expected.count; i++) bounds = bounds_with(bounds, expected.items[i]);
    float tolerance = vec3_distance(bounds.min, bounds.max) * 1e-4f;
    Affine *joints = joints_at(model, clip, seconds);
    for (uint32_t i = 0; i < expected.count; i++) {
        Vertex vertex = vertex_skinned(corner_at(model, i), joints);
        float off = vec3_distance(vertex.position, expected.items[i]);
        if (!(off <= tolerance))
            fail_msg("clip %d at %g s: corner %u is %g off", clip, seconds, i, off);
        assert_float_equal(vec3_length(vertex.normal), 1, 1e-3);
    }
    if (clip < 0) {
        check_vec3_near(model_bounds(model).min, bounds.min, tolerance, __FILE__, __LINE__);
        check_vec3_near(model_bounds(model).max, bounds.max, tolerance, __FILE__, __LINE__);
    }
    free(joints);
    array_free(NULL, &expected);
}

static Model read_copy(const Bytes *file) {
    return sample_read("/a.glb", (Bytes){heap_copy(file->data, file->size + 1), file->size});
}

// Made to be awkward: in centimetres and Z-up under a matrix, with two bones of one name, a skinned
// mesh whose own node is misplaced, bones that do not rest as they were bound, and a rigid part
// that rests scaled to nothing.
static const char ARM[] =
    "'scenes':[{'nodes':[0,4]}],'nodes':["
    "{'matrix':[0.01,0,0,0, 0,0,-0.01,0, 0,0.01,0,0, 0,0.5,0,1],'children':[1]},"
    "{'name':'bone','translation':[0,0,10],'children':[2]},"
    "{'name':'bone','translation':[0,0,100],'rotation':[0.6,0,0,0.8],'children':[3,5]},"
    "{'name':'hat','mesh':1,'translation':[5,0,80],'scale':[1,2,1]},"
    "{'mesh':0,'skin':0,'translation':[7,7,7],'scale':[3,3,3]},"
    "{'name':'flash','mesh':1,'scale':[0,0,0]}],"
    "'skins':[{'joints':[1,2],'inverseBindMatrices':3}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]},"
    "{'primitives':[{'attributes':{'POSITION':0}}]}],"
    "'animations':["
    "{'name':'linear','samplers':[{'input':4,'output':5},{'input':4,'output':6}],'channels':%s},"
    "{'samplers':[{'input':4,'output':5,'interpolation':'STEP'},"
    "{'input':4,'output':6,'interpolation':'STEP'}],'channels':%s},"
    "{'name':'spline','samplers':[{'input':4,'output':7,'interpolation':'CUBICSPLINE'},"
    "{'input':4,'output':8,'interpolation':'CUBICSPLINE'}],'channels':%s},"
    "{'name':'still','samplers':[{'input':9,'output':10},{'input':9,'output':11}],'channels':%s}]";
static const char CHANNELS[] = "[{'sampler':0,'target':{'node':2,'path':'rotation'}},"
                               "{'sampler':1,'target':{'node':1,'path':'translation'}},"
                               "{'sampler':1,'target':{'node':5,'path':'scale'}}]";

TEST(skinned_and_rigid_parts_follow_every_kind_of_curve) {
    const SampleData data[] = {
        FLOATS("VEC3", -20, 0, 0, 20, 0, 100, 0, 30, 200),
        {"VEC4", GL_U8, false, NUMBERS(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)},
        {"VEC4", GL_U8, true, NUMBERS(255, 0, 0, 0, 102, 153, 0, 0, 0, 0, 255, 0)},
        FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, //
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -100, 1),
        FLOATS("SCALAR", 0.25, 0.75, 2),
        {"VEC4", GL_I16, true, NUMBERS(0, 0, 0, 32767, 0, 26214, 0, 19660, -19660, 0, 0, -26214)},
        FLOATS("VEC3", 1, 1, 1, 3, 2, 1, 0.5, 1, 2),
        FLOATS("VEC4", 9, 9, 9, 9, 0, 0, 0, 1, 1, 0, 0, 0, //
               0, 1, 0, 0, 0, 0.8, 0, 0.6, 0, 0, 1, 0,     //
               0, 0, -1, 0, 0.6, 0, 0, 0.8, 9, 9, 9, 9),
        FLOATS("VEC3", 9, 9, 9, 1, 1, 1, 4, 0, 0, 0, 2, 0, 3, 2, 1, 0, 0, 3, 1, 1, 0, 1, 1, 2, 9, 9,
               9),
        FLOATS("SCALAR", 0),
        FLOATS("VEC4", 0, 0, 0.6, 0.8),
        FLOATS("VEC3", 2, 2, 2),
        {0},
    };
    char json[2048];
    snprintf(json, sizeof json, ARM, CHANNELS, CHANNELS, CHANNELS, CHANNELS);
    Bytes file = sample_glb(json, data);
    Model model = read_copy(&file);
    assert_int_equal(model.clips.count, 4);
    assert_string_equal(model.clips.items[1].name, "2");
    assert_float_equal(model.clips.items[2].seconds, 2, 0);
    assert_float_equal(model.clips.items[3].seconds, 0, 0);
    for (int clip = 0; clip < 4; clip++) {
        for (int step = 0; step <= 18; step++) compare(&model, &file, clip, (float)step / 8);
    }
    model_free(&model);
    free(file.data);
}

// Every clip at one time or another, or as many as are worth the wait.
static void compare_shared(const char *name, uint32_t clips, uint32_t every) {
    const char *folder = getenv("AGGRO_TEST_DATA");
    char relative[PATH_SIZE], path[PATH_SIZE];
    snprintf(relative, sizeof relative, "%s/models/%s", folder ? folder : "../shared/data", name);
    Bytes file;
    Error error;
    if (!files_absolute(relative, path, &error) || !files_read(path, &file, &error)) {
        skip();
        return;
    }
    Model model = {0};
    assert_true(model_load(&model, path, &error));
    assert_int_equal(model.clips.count, clips);
    assert_int_equal(model.images.count, 1);
    assert_true(model.images.items[0].width >= 512);
    compare(&model, &file, -1, 0);
    for (uint32_t clip = 0; clip < clips; clip++) {
        float length = model.clips.items[clip].seconds;
        if (clip % every == 0 || length == 0) compare(&model, &file, (int)clip, 0.37f * length);
        if (every == 1) compare(&model, &file, (int)clip, 0.93f * length);
    }
    model_free(&model);
    free(file.data);
}

TEST(the_fox_is_posed_as_specified) {
    compare_shared("Fox.glb", 3, 1);
}

TEST(the_cesium_man_is_posed_as_specified) {
    compare_shared("CesiumMan.glb", 1, 1);
}

TEST(the_knight_is_posed_as_specified) {
    compare_shared("Knight.glb", 76, 12);
}

TEST(the_rigid_models_are_posed_as_specified) {
    compare_shared("blaster.glb", 0, 1);
    compare_shared("enemy-flying.glb", 0, 1);
}

SUITE(skinning, cmocka_unit_test(skinned_and_rigid_parts_follow_every_kind_of_curve),
      cmocka_unit_test(the_fox_is_posed_as_specified),
      cmocka_unit_test(the_cesium_man_is_posed_as_specified),
      cmocka_unit_test(the_knight_is_posed_as_specified),
      cmocka_unit_test(the_rigid_models_are_posed_as_specified));
