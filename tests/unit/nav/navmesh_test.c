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

// Pillars and steps of all sizes, over several tiles.
static Geometry cluttered_level(Random *random) {
    Geometry geometry = {0};
    geometry_add_box(&geometry, (Bounds){{-40, -1, -40}, {40, 0, 40}}, (Color){0});
    for (int i = 0; i < 200; i++) {
        Vec3 at = {random_between(random, -40, 40), 0, random_between(random, -40, 40)};
        Vec3 half = {random_between(random, 0.2f, 2), i % 4 ? 3 : 0.25f,
                     random_between(random, 0.2f, 2)};
        geometry_add_box(&geometry, bounds_around(at, half), (Color){0});
    }
    geometry_finish(&geometry);
    return geometry;
}

static Vec3 anywhere(Random *random) {
    return (Vec3){random_between(random, -42, 42), 0, random_between(random, -42, 42)};
}

static void assert_same_corners(const NavMesh *mesh, Segment ends, int most) {
    Vec3 ours[64], theirs[64];
    int count = detour_corners(mesh->detour, ends, mesh->corridor.items, (int)mesh->corridor.count,
                               theirs, NULL, most);
    assert_int_equal(funnel_corners(mesh->funnel, ends, &mesh->corridor, ours, most), count);
    for (int i = 0; i < count; i++) assert_true(vec3_distance(ours[i], theirs[i]) < 1e-4f);
}

TEST(the_funnel_turns_where_detour_does) {
    Random random = {1};
    Geometry geometry = cluttered_level(&random);
    NavMesh *mesh = navmesh_create(&geometry, DEFAULT_SIZE, DEFAULT_LIMITS, 1);
    int ways = 0;
    for (int i = 0; i < 1500; i++) {
        Segment asked = {anywhere(&random), anywhere(&random)};
        NavPoint from, to;
        if (!navmesh_locate(mesh, asked.from, 3, 1, &from) ||
            !navmesh_locate(mesh, asked.to, 3, 1, &to) || !navmesh_search(mesh, from, to))
            continue;
        ways++;
        Vec3 corners[POLY_CORNERS];
        int corner = i % detour_poly_corners(mesh->detour, from.poly, corners);
        assert_same_corners(mesh, (Segment){from.position, to.position}, 64);
        assert_same_corners(mesh, (Segment){corners[corner], to.position}, 2 + i % 4);
        assert_same_corners(mesh, asked, 64);                     // which may be off the mesh
        mesh->corridor.items[mesh->corridor.count / 2] = to.poly; // which may break it
        assert_same_corners(mesh, asked, 64);
    }
    assert_true(ways > 1000);
    navmesh_free(mesh);
    geometry_free(&geometry);
}

TEST(the_point_located_is_the_nearest_of_every_polygon) {
    Random random = {2};
    Geometry geometry = cluttered_level(&random);
    NavMesh *mesh = navmesh_create(&geometry, DEFAULT_SIZE, DEFAULT_LIMITS, 1);
    for (int i = 0; i < 200; i++) {
        Vec3 position = anywhere(&random);
        float across = i % 2 ? 0.3f : 4, least = INFINITY;
        for (uint32_t k = 0; k < detour_poly_count(mesh->detour); k++) {
            Vec3 point = detour_closest(mesh->detour, detour_poly_at(mesh->detour, k), position);
            if (vec3_flat_distance(point, position) <= across && fabsf(point.y) <= 1)
                least = minf(least, vec3_distance(point, position));
        }
        NavPoint found;
        bool any = navmesh_locate(mesh, position, across, 1, &found);
        assert_true(least == (any ? vec3_distance(found.position, position) : INFINITY));
    }
    navmesh_free(mesh);
    geometry_free(&geometry);
}

SUITE(navmesh_suite, cmocka_unit_test(the_funnel_turns_where_detour_does),
      cmocka_unit_test(the_point_located_is_the_nearest_of_every_polygon),
      cmocka_unit_test(a_path_over_many_tiles_is_whole_taut_and_the_same_when_baked_again),
      cmocka_unit_test(an_empty_level_has_an_empty_navmesh));
