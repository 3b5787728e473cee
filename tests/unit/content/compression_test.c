// Draco, meshopt and WebP.
#include "base/heap.h"
#include "content/load.h"
#include "content/model/skin.h"
#include "tests/unit/content/samples.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

// Each seed is a 2 x 3 rectangle from that library's own encoder. `old` becomes `new` in its text.
static Bytes edited(const char *seed, const char *old, const char *new) {
    char relative[PATH_SIZE], path[PATH_SIZE], *text;
    Bytes file = {0};
    Error error;
    snprintf(relative, sizeof relative, "tests/fuzz/seeds/%s.gltf", seed);
    assert_true(files_absolute(relative, path, &error) && files_read(path, &file, &error));
    const char *at = file.data ? strstr(file.data, old) : NULL;
    assert_non_null(at);
    int size = asprintf(&text, "%.*s%s%s", (int)(at - file.data), file.data, new, at + strlen(old));
    free(file.data);
    return (Bytes){text, (size_t)size};
}

TEST(draco_gives_triangles_and_normalized_colours) {
    Model model = sample_read("a.gltf", edited("draco", "", ""));
    assert_float_equal(area_facing(&model, vec3_of(0, 0, 1)), 6, 1e-3);
    for (uint32_t i = 0; i < 6; i++) {
        const Vertex *corner = corner_at(&model, i);
        assert_vec3(corner->color, corner->position.x / 2, corner->position.y / 3, 0.2f);
    }
    model_free(&model);
}

TEST(damaged_draco_is_refused) {
    static const char *const CASES[][3] = {
        {"base64,RFJB", "base64,AAAA", "a Draco mesh cannot be decoded"},
        {"\"bufferView\": 0", "\"bufferView\": 7", "no bufferViews[7]"},
        {"0, \"attributes\": { \"POSITION\": 0", "0, \"attributes\": { \"POSITION\": 9",
         "no positions"},
        {"5126, \"type\": \"VEC3\"", "5126, \"type\": \"MAT4\"", "does not fit"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("a.gltf", edited("draco", CASES[i][0], CASES[i][1]), CASES[i][2]);
}

TEST(meshopt_gives_filtered_vertices_and_their_triangles) {
    Model model = sample_read("a.gltf", edited("meshopt", "", ""));
    assert_float_equal(area_facing(&model, vec3_of(0, 0, 1)), 6, 1e-3);
    assert_vec3(model_bounds(&model).max, 2, 3, 0);
    model_free(&model);
}

TEST(damaged_meshopt_is_refused) {
    static const char *const CASES[][3] = {
        {"\"byteStride\": 12", "\"byteStride\": 13", "do not agree"},
        {"\"count\": 4, \"byteStride\"", "\"count\": 4e9, \"byteStride\"", "do not agree"},
        {"\"count\": 6, \"byteStride\"", "\"count\": 7, \"byteStride\"", "do not agree"},
        {"EXPONENTIAL", "QUATERNION", "do not agree"},
        {"TRIANGLES", "SQUARES", "do not agree"},
        {"base64,o", "base64,A", "meshopt cannot decode bufferViews[0]"},
        {"\"buffer\": 0, \"byteLength\": ", "\"buffer\": 0, \"byteLength\": 9", "runs past"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        sample_refused("a.gltf", edited("meshopt", CASES[i][0], CASES[i][1]), CASES[i][2]);
}

TEST(webp_keeps_its_pixels_and_is_refused_when_cut_short) {
    uint8_t pixels[3 * 2 * 4], *file;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(10 * i + 5);
    size_t size = WebPEncodeLosslessRGBA(pixels, 3, 2, 3 * 4, &file);
    Image image;
    Error error;
    assert_true(image_decode("skin", file, size, &image, &error));
    assert_true(image.width == 3 && image.height == 2);
    assert_memory_equal(image.pixels, pixels, sizeof pixels);
    free(image.pixels);
    for (size_t cut = 1; cut < size - 2; cut++) {
        void *part = heap_copy(file, cut);
        assert_false(image_decode("skin", part, cut, &image, &error));
        assert_non_null(strstr(error.message, "skin is not a readable"));
        free(part);
    }
    WebPFree(file);
}

TEST(other_tools_compressed_files_are_read) {
    static const struct {
        const char *name;
        uint32_t triangles, joints;
        int texture_width;
        float height;
    } FILES[] = {
        {"BoxDraco.glb", 12, 0, 0, 1},
        {"BoxMeshopt.glb", 12, 0, 0, 1},
        {"BoxWebP/box-textured-separate.gltf", 12, 0, 128, 1},
        {"CesiumMan-Draco/CesiumMan.gltf", 4672, 19, 1024, 1.51f},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Model model = sample_shared(FILES[i].name);
        Bounds bounds = model_bounds(&model);
        assert_int_equal(model.indices.count / 3, FILES[i].triangles);
        assert_int_equal(model.joints.count, FILES[i].joints);
        assert_int_equal(model.images.count ? model.images.items[0].width : 0,
                         FILES[i].texture_width);
        assert_float_equal(bounds.max.y - bounds.min.y, FILES[i].height, 0.01);
        model_free(&model);
    }
}

SUITE(compression, cmocka_unit_test(draco_gives_triangles_and_normalized_colours),
      cmocka_unit_test(damaged_draco_is_refused),
      cmocka_unit_test(meshopt_gives_filtered_vertices_and_their_triangles),
      cmocka_unit_test(damaged_meshopt_is_refused),
      cmocka_unit_test(webp_keeps_its_pixels_and_is_refused_when_cut_short),
      cmocka_unit_test(other_tools_compressed_files_are_read));
