// Our rays against Bullet's, on seeded random scenes.
#include "base/random.h"
#include "collide/bvh/bvh.h"
#include "collide/grid.h"
#include "physics/physics.h"
#include "tests/unit/unit.h"

enum { SCENES = 8, RAYS = 1500, TRIANGLES = 3000, SHAPES = 120 };
#define REACH 20.0f

static Vec3 random_point(Random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (Vec3){x, y / 3, random_between(random, -reach, reach)};
}

// Every fourth runs along an axis, where a box's slabs give infinities.
static Ray random_ray(Random *random, int number) {
    Ray ray = {.from = random_point(random, REACH)};
    ray.to = random_point(random, REACH);
    if (number % 8 == 0) ray.to = (Vec3){ray.from.x, ray.to.y, ray.from.z};
    if (number % 8 == 4) ray.to = (Vec3){ray.to.x, ray.from.y, ray.from.z};
    return ray;
}

static void compare_level(Physics *physics, Random *random, int *hits, int *differences) {
    static Triangle triangles[TRIANGLES];
    for (int i = 0; i < TRIANGLES; i++) {
        triangles[i].a = random_point(random, REACH);
        triangles[i].b = vec3_add(triangles[i].a, random_point(random, i % 200 ? 1.5f : 12));
        triangles[i].c = vec3_add(triangles[i].a, random_point(random, 1.5f));
    }
    Bvh *bvh = bvh_build((TriangleList){triangles, TRIANGLES});
    physics_set_level(physics, (TriangleList){triangles, TRIANGLES});
    physics_need_level(physics, bounds_grown((Bounds){0}, 100));
    for (int i = 0; i < RAYS; i++) {
        Ray ray = random_ray(random, i);
        RayHit ours, theirs;
        bool hit = bvh_first_hit(bvh, ray, &ours);
        assert_int_equal(bvh_blocked(bvh, ray), hit);
        *hits += hit;
        *differences += hit != physics_ray(physics, (Segment){ray.from, ray.to}, &theirs) ||
                        (hit && (vec3_distance(ours.position, theirs.position) > 0.002f ||
                                 vec3_dot(ours.normal, theirs.normal) < 0.999f));
    }
    bvh_free(bvh);
}

// Bullet widens each triangle by a hair, so a few rays at an edge go either way.
TEST(the_bvh_agrees_with_bullet) {
    Physics *physics = physics_create(1 / 60.0f);
    int hits = 0, differences = 0;
    for (uint64_t seed = 1; seed <= SCENES; seed++)
        compare_level(physics, &(Random){seed}, &hits, &differences);
    physics_destroy(physics);
    assert_in_range(hits, SCENES * RAYS / 4, SCENES * RAYS * 9 / 10);
    assert_in_range(differences, 0, SCENES * RAYS / 1000);
}

static Shape random_shape(Random *random, bool large) {
    Shape shape = {.kind = random_up_to(random, 1) ? SHAPE_BOX : SHAPE_CAPSULE,
                   .center = random_point(random, REACH)};
    shape.half.x = random_between(random, 0.2f, 1);
    shape.half.y = shape.half.x + random_between(random, 0, large ? 12 : 1);
    shape.half.z = shape.kind == SHAPE_BOX ? random_between(random, 0.2f, 1) : shape.half.x;
    Vec3 axis = random_point(random, 1);
    shape.rotation =
        quat_blend((Quat){.w = 1}, (Quat){axis.x, axis.y, axis.z, 0}, (float)random_unit(random));
    return shape;
}

// Bullet finds a convex shape by iterating, so it is some millimetres out along the normal, and a
// grazing ray may hit in one and miss in the other. A sphere swept a little either side settles it.
static bool agrees(const Grid *grid, Physics *physics, Ray ray, int *hits) {
    RayHit ours, theirs, wide;
    uint32_t item;
    bool hit = grid_first_hit(grid, ray, NULL, NULL, &ours, &item);
    if (hit && ours.distance == 0) return true; // Bullet does not see a shape from inside
    bool they_hit = physics_ray(physics, (Segment){ray.from, ray.to}, &theirs);
    *hits += hit;
    if (!they_hit) return !hit;
    if (hit && theirs.distance > ours.distance + 0.02f) return false;
    ray.radius = 0.02f;
    return grid_first_hit(grid, ray, NULL, NULL, &wide, &item) && wide.distance <= theirs.distance;
}

TEST(the_grid_agrees_with_bullet_as_shapes_move_and_go) {
    Physics *physics = physics_create(1 / 60.0f);
    Arena *arena = arena_create(16 << 20, &(Error){0});
    Grid *grid = grid_create(arena);
    int hits = 0, differences = 0;
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        Random random = {seed};
        physics_reset(physics);
        for (uint32_t item = 0; item < SHAPES; item++) {
            Shape shape = random_shape(&random, item % 40 == 0);
            grid_place(grid, item, &shape);
            if (random_up_to(&random, 4) == 0) {
                grid_remove(grid, item);
            } else {
                physics_add(physics, &(BodyDesc){.kind = shape.kind, .half = shape.half},
                            &(BodyState){.center = shape.center, .rotation = shape.rotation});
            }
        }
        for (int i = 0; i < RAYS; i++)
            differences += !agrees(grid, physics, random_ray(&random, i), &hits);
    }
    arena_destroy(arena);
    physics_destroy(physics);
    assert_in_range(hits, SCENES * RAYS / 10, SCENES * RAYS * 9 / 10);
    assert_in_range(differences, 0, SCENES * RAYS / 1000);
}

SUITE(rays_suite, cmocka_unit_test(the_bvh_agrees_with_bullet),
      cmocka_unit_test(the_grid_agrees_with_bullet_as_shapes_move_and_go));
