// The tree, with and without AVX2, against trying every triangle.
#include "base/random.h"
#include "collide/bvh/bvh.h"
#include "tests/unit/unit.h"

enum { TRIANGLES = 400, RAYS = 1200 };

typedef Vec3 Scatter(Random *random, float reach);

static Vec3 anywhere(Random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return vec3_of(x, y, random_between(random, -reach, reach));
}

// Whole numbers make for ties, rays along axes and in faces, and triangles with no area.
static Vec3 on_lattice(Random *random, float reach) {
    Vec3 point = anywhere(random, reach);
    return vec3_of(roundf(point.x), roundf(point.y), roundf(point.z));
}

static Vec3 on_a_slant(Random *random, float reach) {
    Vec3 point = on_lattice(random, reach);
    return vec3_of(point.x, 0.3f * point.x + 0.1f * point.z, point.z);
}

static bool scan(TriangleList triangles, Ray ray, RayHit *hit) {
    bool found = false;
    for (uint32_t i = 0; i < triangles.count; i++) {
        Cast cast = cast_begin(ray);
        if (cast.reach == 0 || !cast_triangle(&cast, &triangles.items[i])) continue;
        if (!found || cast.reach <= hit->distance) *hit = cast_hit(&cast);
        found = true;
    }
    return found;
}

static bool count_one(void *count, const Triangle *triangle __attribute__((unused))) {
    return ++*(int *)count < 50;
}

static void compare_visits(const Bvh *bvh, TriangleList triangles, Bounds bounds) {
    int wanted = 0, got = 0;
    for (uint32_t i = 0; i < triangles.count && wanted < 50; i++)
        wanted += bounds_overlap(bounds, triangle_bounds(&triangles.items[i]));
    bvh_visit(bvh, bounds, count_one, &got);
    assert_int_equal(got, wanted);
}

// Gives how many rays hit.
static int compare(uint64_t seed, Scatter *scatter, Vec3 middle, uint32_t count) {
    Random random = {seed};
    Triangle triangles[TRIANGLES];
    for (uint32_t i = 0; i < count; i++) {
        Vec3 a = vec3_add(middle, scatter(&random, 8));
        Vec3 b = vec3_add(a, scatter(&random, i % 50 ? 1.4f : 12));
        Vec3 c = i % 9 == 8 ? vec3_lerp(a, b, 0.3f) : vec3_add(a, scatter(&random, 1.4f));
        triangles[i] = i % 20 == 19 ? triangles[i - 1] : (Triangle){a, b, c};
    }
    TriangleList list = {triangles, count};
    Bvh *trees[] = {bvh_build(list), bvh_build(list)};
    bvh_use_portable(trees[1]);
    uint32_t hint = UINT32_MAX;
    int hits = 0;
    for (int i = 0; i < RAYS; i++) {
        Ray ray = {.from = vec3_add(middle, scatter(&random, 9)), .radius = i % 5 ? 0 : 0.5f};
        ray.to = vec3_add(ray.from, scatter(&random, i % 3 ? 12 : 1.4f));
        RayHit wanted = {0}, got = {0};
        bool hit = scan(list, ray, &wanted);
        hits += hit;
        compare_visits(trees[0], list, bounds_with(bounds_of(ray.from, ray.from), ray.to));
        for (size_t k = 0; k < COUNT_OF(trees); k++) {
            assert_int_equal(bvh_first_hit(trees[k], ray, &got), hit);
            assert_memory_equal(&got, &wanted, sizeof got);
            assert_int_equal(bvh_blocked(trees[k], ray), hit);
            assert_int_equal(bvh_still_blocked(trees[k], &ray, &hint), hit);
        }
    }
    for (size_t k = 0; k < COUNT_OF(trees); k++) bvh_free(trees[k]);
    return hits;
}

TEST(bvh_answers_are_exactly_those_of_a_scan) {
    Scatter *scatters[] = {anywhere, on_lattice, on_a_slant};
    const Vec3 middles[] = {{0, 0, 0}, {500, 20, -300}, {-19000, 19000, 19000}};
    for (size_t i = 0; i < COUNT_OF(scatters) * COUNT_OF(middles); i++) {
        int hits = compare(i + 1, scatters[i % 3], middles[i / 3], TRIANGLES);
        assert_in_range(hits, RAYS / 10, RAYS - 10);
    }
    for (uint32_t count = 0; count < 18; count++) compare(count, on_lattice, (Vec3){0}, count);
}

enum { RINGS = 12, SIDES = 16 };

static Vec3 on_globe(int ring, int side) {
    float latitude = radians(180.0f * (float)ring / RINGS);
    Vec3 out = yaw_forward(360.0f * (float)(side % SIDES) / SIDES);
    out = vec3_raised(vec3_scale(out, ring % RINGS ? sinf(latitude) : 0), cosf(latitude));
    return vec3_add_scaled(vec3_of(310.3f, 7.7f, -95.1f), out, 40);
}

TEST(bvh_lets_no_ray_out_through_the_edges_or_corners_of_a_closed_mesh) {
    Triangle globe[RINGS * SIDES * 2];
    for (int i = 0; i < RINGS * SIDES; i++) {
        int ring = i / SIDES, side = i % SIDES;
        Vec3 a = on_globe(ring, side), c = on_globe(ring + 1, side + 1);
        globe[2 * i] = (Triangle){a, on_globe(ring, side + 1), c};
        globe[2 * i + 1] = (Triangle){a, c, on_globe(ring + 1, side)};
    }
    Bvh *bvh = bvh_build((TriangleList){globe, COUNT_OF(globe)});
    Random random = {1};
    Vec3 center = vec3_lerp(on_globe(0, 0), on_globe(RINGS, 0), 0.5f);
    for (int i = 0; i < 100000; i++) {
        if (i == 50000) bvh_use_portable(bvh);
        const Triangle *t = &globe[i % COUNT_OF(globe)];
        Vec3 seam = vec3_lerp(t->a, t->c, i % 5 ? (float)random_unit(&random) : 0);
        Vec3 from = vec3_add(center, anywhere(&random, 15));
        assert_true(bvh_blocked(bvh, (Ray){from, vec3_lerp(from, seam, 2), 0}));
    }
    bvh_free(bvh);
}

TEST(bvh_hits_a_floor_at_once_from_on_it_and_never_along_it) {
    Bvh *bvh = bvh_build((TriangleList){&(Triangle){{-90, 1, -70}, {0, 1, 80}, {95, 1, -60}}, 1});
    RayHit hit;
    assert_true(bvh_first_hit(bvh, (Ray){{0.3f, 1, 0.7f}, {7, 0, 3}, 0}, &hit));
    assert_true(hit.distance == 0 && hit.normal.y > 0.999f);
    assert_false(bvh_blocked(bvh, (Ray){{0.3f, 1, 0.7f}, {7, 1, 3}, 0}));
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f};
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        assert_false(bvh_first_hit(bvh, (Ray){{wild[i], 2, 0}, {0, 2, 0}, 0}, &hit));
        assert_false(bvh_blocked(bvh, (Ray){{0, 2, 0}, {0, 2, wild[i]}, 0}));
    }
    bvh_free(bvh);
}

// Each is a tenth further out than the last, so that every split takes off only a few.
TEST(bvh_holds_triangles_that_cannot_be_split_evenly) {
    enum { COUNT = 2000 };
    static Triangle triangles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        float x = 1e4f * powf(0.9f, (float)i);
        triangles[i] = (Triangle){{x, -1, -1}, {x, 1, -1}, {x, 0, 1}};
    }
    Bvh *bvh = bvh_build((TriangleList){triangles, COUNT});
    RayHit hit;
    assert_true(bvh_first_hit(bvh, (Ray){{-1, 0, 0}, {2e4f, 0, 0}, 0}, &hit));
    assert_float_equal(hit.distance, 1, 1e-6);
    bvh_free(bvh);
}

SUITE(bvh_suite, cmocka_unit_test(bvh_answers_are_exactly_those_of_a_scan),
      cmocka_unit_test(bvh_lets_no_ray_out_through_the_edges_or_corners_of_a_closed_mesh),
      cmocka_unit_test(bvh_hits_a_floor_at_once_from_on_it_and_never_along_it),
      cmocka_unit_test(bvh_holds_triangles_that_cannot_be_split_evenly));
