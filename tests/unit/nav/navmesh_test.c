#include "nav/navmesh.h"
#include "sim/level/level.h"
#include "tests/unit/unit.h"

enum { LANES = 40 };

// Lanes 60 m long, joined at alternate ends.
static Geometry winding_level(void) {
    Geometry geometry = {0};
    geometry_add_box(&geometry, (Bounds){{0, -1, 0}, {60, 0, 3 * LANES}}, (Color){0});
    for (int lane = 1; lane < LANES; lane++) {
        float left = lane % 2 ? -1 : 3, z = 3 * (float)lane;
        geometry_add_box(&geometry, (Bounds){{left, 0, z - 0.1f}, {left + 58, 3, z + 0.1f}},
                         (Color){0});
    }
    geometry_finish(&geometry);
    return geometry;
}

static PointArray path_through(int threads) {
    Geometry geometry = winding_level();
    NavMesh *mesh = navmesh_create(&geometry, DEFAULT_SIZE, DEFAULT_LIMITS, threads);
    NavPoint from, to;
    PointArray path = {0};
    assert_true(navmesh_locate(mesh, (Vec3){1, 0, 1.5f}, 0.1f, 0.5f, &from));
    assert_true(navmesh_locate(mesh, (Vec3){1, 0, 3 * LANES - 1.5f}, 0.1f, 0.5f, &to));
    assert_true(navmesh_path(mesh, from, to, &path));
    navmesh_free(mesh);
    geometry_free(&geometry);
    return path;
}

TEST(a_path_over_many_tiles_is_whole_taut_and_the_same_when_baked_again) {
    PointArray path = path_through(4), again = path_through(1);
    float length = 0;
    for (uint32_t i = 1; i < path.count; i++)
        length += vec3_distance(path.items[i - 1], path.items[i]);
    assert_float_equal(path.items[path.count - 1].z, 3 * LANES - 1.5f, 0.01);
    assert_in_range(length, 54 * LANES, 57 * LANES);
    assert_int_equal(path.count, again.count);
    assert_memory_equal(path.items, again.items, path.count * sizeof(Vec3));
    array_free(NULL, &path);
    array_free(NULL, &again);
}

TEST(an_empty_level_has_an_empty_navmesh) {
    NavMesh *mesh = navmesh_create(&(Geometry){0}, DEFAULT_SIZE, DEFAULT_LIMITS, 1);
    assert_false(navmesh_nearest(mesh, (Vec3){0}, 1000, ANY_ISLAND, &(NavPoint){0}));
    assert_false(navmesh_roomiest(mesh, &(Vec3){0}));
    navmesh_free(mesh);
}

SUITE(navmesh_suite,
      cmocka_unit_test(a_path_over_many_tiles_is_whole_taut_and_the_same_when_baked_again),
      cmocka_unit_test(an_empty_level_has_an_empty_navmesh));
