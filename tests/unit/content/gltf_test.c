#include "tests/unit/content/samples.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <string.h>

// One red pixel.
#define PIXEL                                                                                      \
    "{'uri':'data:image/"                                                                          \
    "png;base64,"                                                                                  \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12P4z8AAAAMBAQAY3Y2wAAAAAElFTkSuQmCC" \
    "'}"
#define NODE "'nodes':[{'mesh':0}],"
#define MESH(more) "'meshes':[{'primitives':[{'attributes':{'POSITION':0" more "}]}]"

static Bytes square(const char *json) {
    const SampleData data[] = {
        FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0),
        FLOATS("VEC2", 0, 0, 1, 0, 0, 1, 1, 1),
        {"VEC4", GL_U16, true, NUMBERS(65535, 13107, 0, 65535, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)},
        {"SCALAR", GL_U8, false, NUMBERS(1, 3, 2)},
        FLOATS("VEC3", 0, 0, 4, 0, 0, 4, 0, 0, 4, NAN, 0, 0),
        {"SCALAR", GL_U32, false, NUMBERS(0, 1, 4)},
        {0},
    };
    return sample_glb(json, data);
}

TEST(a_material_keeps_its_colour_glow_and_alpha) {
    Model model = sample_read(
        "/a.glb",
        square(NODE
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':2},'material':0},"
               "{'attributes':{'POSITION':0},'material':1},{'attributes':{'POSITION':0},'material':"
               "2}]}],"
               "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,1,0.25]},"
               "'alphaMode':'BLEND','doubleSided':true,'emissiveFactor':[1,0.5,0],"
               "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}},"
               "{'alphaMode':'MASK','alphaCutoff':0.3,'extensions':{'KHR_materials_unlit':{}}},"
               "{'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25]}}]"));
    assert_int_equal(model.parts.count, 3);
    const Material *glass = &model.parts.items[0].material, *leaf = &model.parts.items[1].material;
    assert_vec3(corner_at(&model, 0)->color, 0.5f, 0.1f, 0);
    assert_vec3(glass->glow, 4, 2, 0);
    assert_true(glass->alpha == ALPHA_BLEND && glass->opacity == 0.25f && glass->two_sided &&
                !glass->unlit);
    assert_true(leaf->alpha == ALPHA_MASK && leaf->cutoff == 0.3f && leaf->unlit &&
                !leaf->two_sided);
    assert_int_equal(material_compare(&model.parts.items[2].material, &PLAIN_MATERIAL), 0);
    model_free(&model);
}

TEST(a_texture_is_transformed_and_read_once) {
    Model model = sample_read(
        "/a.glb",
        square(NODE MESH(
            ",'TEXCOORD_1':1},'material':0") ",'images':[" PIXEL "],"
                                             "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':"
                                             "33071}],"
                                             "'textures':[{'source':0,'sampler':0},{'source':0,'"
                                             "sampler':0}],"
                                             "'materials':[{'emissiveTexture':{'index':1},'"
                                             "pbrMetallicRoughness':{'baseColorTexture':"
                                             "{'index':0,'extensions':{'KHR_texture_transform':"
                                             "{'texCoord':1,'offset':[0,1],'rotation':1.57079633,'"
                                             "scale':[0.5,0.25]}}}}}]"));
    // The extension's own example turns the lower left quarter of the image a quarter turn.
    const Vertex *right = corner_at(&model, 1), *down = corner_at(&model, 2);
    assert_vec3(vec3_of(right->u, right->v, 0), 0, 0.5f, 0);
    assert_vec3(vec3_of(down->u, down->v, 0), 0.25f, 1, 0);
    assert_int_equal(model.images.count, 1);
    assert_int_equal(model.parts.items[0].material.glow_image, 0);
    assert_memory_equal(model.images.items[0].pixels, "\xff\0\0\xff", 4);
    assert_true(
        sampler_equal(model.images.items[0].sampler, (Sampler){true, WRAP_CLAMP, WRAP_CLAMP}));
    model_free(&model);
}

TEST(textures_that_share_an_image_keep_their_own_samplers) {
    Model model = sample_read(
        "/a.glb",
        square(NODE MESH(
            "},'material':0") ",'images':[" PIXEL "],"
                              "'samplers':[{'magFilter':9728,'wrapS':33071},{'wrapS':33648,'wrapT':"
                              "33071}],"
                              "'textures':[{'source':0,'sampler':0},{'source':0,'sampler':1}],"
                              "'materials':[{'emissiveTexture':{'index':1},"
                              "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]"));
    const Material *material = &model.parts.items[0].material;
    const Image *base = &model.images.items[material->image],
                *glow = &model.images.items[material->glow_image];
    assert_true(sampler_equal(base->sampler, (Sampler){true, WRAP_CLAMP, WRAP_REPEAT}));
    assert_true(sampler_equal(glow->sampler, (Sampler){false, WRAP_MIRROR, WRAP_CLAMP}));
    assert_memory_equal(glow->pixels, "\xff\0\0\xff", 4);
    model_free(&model);
}

TEST(an_unlit_material_gives_off_no_light) {
    Model model = sample_read(
        "/a.glb",
        square(NODE MESH("},'material':0") ",'images':[" PIXEL "],'textures':[{'source':0}],"
                                           "'materials':[{'emissiveFactor':[1,1,0],'"
                                           "emissiveTexture':{'index':0},"
                                           "'extensions':{'KHR_materials_unlit':{}}}]"));
    assert_vec3(model.parts.items[0].material.glow, 0, 0, 0);
    assert_int_equal(model.parts.items[0].material.glow_image, -1);
    model_free(&model);
}

TEST(a_mesh_is_drawn_at_each_of_its_instances) {
    const SampleData data[] = {
        FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0),
        FLOATS("VEC3", 0, 0, 0, 5, 0, 0),
        FLOATS("VEC4", 0, 0, 0, 1, 0, 0, 0.70710678, 0.70710678),
        FLOATS("VEC3", 1, 1, 1, 2, 2, 2),
        {0},
    };
    Model model =
        sample_read("/a.glb", sample_glb("'extensionsRequired':['EXT_mesh_gpu_instancing'],"
                                         "'nodes':[{'mesh':0,'translation':[0,0,3],'extensions':"
                                         "{'EXT_mesh_gpu_instancing':{'attributes':"
                                         "{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]," MESH("}"),
                                         data));
    assert_int_equal(model.indices.count, 6);
    assert_vec3(corner_at(&model, 1)->position, 1, 0, 3);
    assert_vec3(corner_at(&model, 4)->position, 5, 2, 3);
    model_free(&model);
}

// Takes the spaces off the end of its JSON chunk's size, and out of the file too if `removed`.
static Bytes unpadded(Bytes glb, bool removed) {
    uint32_t size, padding = 0;
    memcpy(&size, glb.data + 12, 4);
    char *end = glb.data + 20 + size;
    while (end[-1 - (int)padding] == ' ') padding++;
    memcpy(glb.data + 12, &(uint32_t){size - padding}, 4);
    if (!removed) return glb;
    memmove(end - padding, end, glb.size - 20 - size);
    glb.size -= padding;
    memcpy(glb.data + 8, &(uint32_t){(uint32_t)glb.size}, 4);
    return glb;
}

TEST(a_glb_loads_however_its_json_is_padded) {
    for (int i = 0; i < 8; i++) {
        char json[200];
        snprintf(json, sizeof json, "'nodes':[{'mesh':0,'name':'%.*s'}]," MESH("}"), i / 2, "abc");
        Model model = sample_read("/a.glb", unpadded(square(json), i % 2));
        assert_vec3(corner_at(&model, 1)->position, 1, 0, 0);
        model_free(&model);
    }
}

TEST(what_is_not_a_number_is_refused_with_its_owners_name) {
    static const char *const CASES[][2] = {
        {"'nodes':[{'name':'arm','matrix':[1,0,0,0,0,1,0,0,0,0,1,0,null,0,0,1]}]",
         "in its node \"arm\", \"matrix\" must be a list of 16 numbers"},
        {"'nodes':[{},{'matrix':[1,0,0,0,0,'1',0,0,0,0,1,0,0,0,0,1]}]", "in nodes[1], \"matrix\""},
        {"'nodes':[{'matrix':[1,0,0,0,1,0,0,0,1]}]", "in nodes[0], \"matrix\""},
        {"'nodes':[{'translation':[0,null,0]}]", "in nodes[0], \"translation\""},
        {"'nodes':[{'rotation':[0,0,0,true]}]", "in nodes[0], \"rotation\""},
        {"'nodes':[{'scale':2}]", "in nodes[0], \"scale\""},
        {"'nodes':[{'mesh':0,'weights':['1']}]," MESH("},'targets':[{'POSITION':0}]"),
         "in nodes[0], \"weights\""},
        {NODE MESH("},'material':0") ",'materials':[{'name':'fur','emissiveFactor':[1,null,0]}]",
         "in its material \"fur\", \"emissiveFactor\""},
        {NODE MESH("},'material':0") ",'materials':[{'alphaMode':'MASK','alphaCutoff':'0.2'}]",
         "in materials[0], \"alphaCutoff\" must be a number"},
        {"'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}}],"
         "'extensions':{'KHR_lights_punctual':{'lights':[{'color':['1',1,1]}]}}",
         "in lights[0], \"color\""},
        {NODE MESH("},'indices':6") ",'accessors':[{'bufferView':3,'byteOffset':'1',"
                                    "'componentType':5121,'type':'SCALAR','count':2}]",
         "in accessors[6], \"byteOffset\" must be a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("/a.glb", square(CASES[i][0]), CASES[i][1]);
}

TEST(lights_are_placed_and_a_sun_gives_its_direction) {
    Model model = sample_read(
        "/a.glb",
        square("'nodes':[{'mesh':0,'translation':[0,2,0],'children':[1,2]},"
               "{'translation':[1,0,0],'extensions':{'KHR_lights_punctual':{'light':0}}},"
               "{'rotation':[-0.70710678,0,0,0.70710678],'extensions':{'KHR_lights_punctual':{'"
               "light':1}}}]," MESH("}") ",'extensions':{'KHR_lights_punctual':{'lights':["
                                         "{'type':'point','color':[1,0.5,0],'intensity':100,'range'"
                                         ":6},{'type':'directional'}]}}"));
    assert_int_equal(model.lights.count, 1);
    assert_vec3(model.lights.items[0].position, 1, 2, 0);
    assert_vec3(model.lights.items[0].color, 1, 0.5f, 0);
    assert_float_equal(model.lights.items[0].range, 6, 0);
    assert_string_equal(model.settings.members.items[0].key, "sun");
    assert_vec3(model.settings.members.items[0].vector, 0, 1, 0);
    assert_false(model.nodes.items[1].empty);
    model_free(&model);
}

TEST(strips_fans_and_mirrors_face_the_right_way) {
    static const struct {
        const char *json;
        float front, back;
    } CASES[] = {
        {NODE MESH("},'mode':5"), 1, 0},
        {NODE MESH("},'mode':6,'indices':3"), 0.5f, 0},
        {"'nodes':[{'mesh':0,'scale':[-2,1,1]}]," MESH("},'mode':5"), 2, 0},
        {"'nodes':[{'mesh':0,'scale':[1,1,-1]}]," MESH("},'mode':5"), 0, 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Model model = sample_read("/a.glb", square(CASES[i].json));
        assert_float_equal(area_facing(&model, vec3_of(0, 0, 1)), CASES[i].front, 1e-6);
        assert_float_equal(area_facing(&model, vec3_of(0, 0, -1)), CASES[i].back, 1e-6);
        assert_vec3(corner_at(&model, 0)->normal, 0, 0, CASES[i].front ? 1 : -1);
        model_free(&model);
    }
}

TEST(a_sparse_morph_target_shapes_the_mesh_at_rest) {
    Model model = sample_read(
        "/a.glb", square("'nodes':[{'mesh':0,'weights':[0.5]}]," MESH(
                      "},'targets':[{'POSITION':6}]") ",'accessors':[{'componentType':5126,'type':'"
                                                      "VEC3','count':4,'sparse':{'count':1,"
                                                      "'indices':{'bufferView':3,'componentType':"
                                                      "5121},'values':{'bufferView':4}}}]"));
    assert_vec3(corner_at(&model, 1)->position, 1, 0, 2);
    assert_vec3(corner_at(&model, 2)->position, 0, 1, 0);
    model_free(&model);
}

TEST(what_cannot_be_read_is_refused_by_name) {
    static const char *const CASES[][2] = {
        {"'extensionsRequired':['KHR_meshopt_compression']", "(KHR_meshopt_compression)"},
        {"'extensionsRequired':['KHR_texture_transform','ACME_goo']", "ACME_goo"},
        {"'extensionsRequired':['KHR_materials_transmission']", "(KHR_materials_transmission)"},
        {"'extensionsRequired':['KHR_materials_unlit','EXT_texture_astc']", "(EXT_texture_astc)"},
        {NODE MESH("},'indices':5"), "a vertex that its mesh lacks"},
        {NODE MESH("},'material':3"), "no materials[3]"},
        {NODE MESH(",'NORMAL':1}"), "accessors[1] has the wrong type"},
        {NODE MESH("},'mode':1"), "has no triangles"},
        {NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':4},'indices':3}]}]",
         "not a number"},
        {"'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'children':[0]}]",
         "nodes[0] is in its scene twice"},
        {NODE MESH("},'indices':6") ",'accessors':[{'componentType':5125,'type':'SCALAR','count':"
                                    "4000000000}]",
         "more than 12000000 items"},
        {NODE MESH("},'indices':6,'mode':5") ",'accessors':[{'componentType':5125,'type':'SCALAR','"
                                             "count':5000000}]",
         "more than 4000000 triangles"},
        {NODE MESH("},'indices':6") ",'accessors':[{'bufferView':3,'componentType':5125,'type':'"
                                    "SCALAR','count':3}]",
         "does not fit bufferViews[3]"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("/a.glb", square(CASES[i][0]), CASES[i][1]);
    sample_refused("/a.gltf", sample_text("{\"asset\": {\"version\": \"1.0\"}}"), "not glTF 2.0");
    sample_refused("/a.gltf", sample_text("{\n\"asset\": {,}}"), "a.gltf:2: ");
}

TEST(an_image_too_large_is_refused_by_its_header) {
    Image image;
    Error error;
    const char header[33] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\x06";
    assert_false(image_decode("big.png", header, sizeof header, &image, &error));
    assert_non_null(strstr(error.message, "big.png is 30000 x 30000"));
}

SUITE(gltf, cmocka_unit_test(a_material_keeps_its_colour_glow_and_alpha),
      cmocka_unit_test(a_texture_is_transformed_and_read_once),
      cmocka_unit_test(textures_that_share_an_image_keep_their_own_samplers),
      cmocka_unit_test(an_unlit_material_gives_off_no_light),
      cmocka_unit_test(a_mesh_is_drawn_at_each_of_its_instances),
      cmocka_unit_test(a_glb_loads_however_its_json_is_padded),
      cmocka_unit_test(what_is_not_a_number_is_refused_with_its_owners_name),
      cmocka_unit_test(lights_are_placed_and_a_sun_gives_its_direction),
      cmocka_unit_test(strips_fans_and_mirrors_face_the_right_way),
      cmocka_unit_test(a_sparse_morph_target_shapes_the_mesh_at_rest),
      cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
      cmocka_unit_test(an_image_too_large_is_refused_by_its_header));
