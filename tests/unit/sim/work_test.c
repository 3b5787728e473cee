// Work that must not grow out of hand, counted and not timed.
#include "base/random.h"
#include "sim/actor_lifecycle.h"
#include "sim/movement/movement.h"
#include "sim/query/query.h"
#include "sim/world.h"
#include "tests/unit/unit.h"

static const Traits WALKER = {
    .radius = 0.4f, .height = 1.8f, .speed = 3, .acceleration = 20, .solid = true, .team = 1};

// Actor 0 is the target, and all the others chase it.
static void chase(void *context) {
    World *world = context;
    for (uint32_t slot = 1; slot < world->actors.count; slot++)
        movement_go_to(world, slot, &(Place){.actor = actor_ref(world, 0)}, -1, -1);
    world->events.count = 0;
}

static uint64_t search_work(Vec3 target, bool reachable) {
    World *world = world_create(1, &(Error){0});
    world->hooks = (WorldHooks){.context = world, .think = chase};
    Geometry geometry = {0};
    geometry_add_box(&geometry, (Bounds){{-20, -1, -20}, {20, 0, 20}}, (Color){0});
    geometry_add_box(&geometry, (Bounds){{-1, 0, 14}, {1, 4, 16}}, (Color){0});
    geometry_add_box(&geometry, (Bounds){{-12, 0, 0}, {12, 3, 1}}, (Color){0});
    world_set_level(world, level_create(&geometry, DEFAULT_LIMITS, DEFAULT_LIGHTING, 1));
    actor_spawn(world, &(Traits){.movement = MOVEMENT_NONE, .radius = 0.4f, .height = 1.8f}, target,
                0);
    for (int i = 0; i < 100; i++)
        actor_spawn(world, &WALKER, (Vec3){(float)(i % 20) - 10, 0, -5 - floorf((float)i / 20)}, 0);
    for (int tick = 0; tick < 300; tick++) world_tick(world);
    for (uint32_t slot = 1; slot <= 100; slot++)
        assert_int_equal(motion_at(world, slot)->status != MOVE_UNREACHABLE, reachable);
    uint64_t work = level_navmesh(world_level(world), DEFAULT_SIZE)->search_work;
    world_destroy(world);
    return work;
}

TEST(an_unreachable_target_costs_under_twice_a_reachable_one) {
    uint64_t reachable = search_work((Vec3){0, 0, 12}, true);
    assert_in_range(search_work((Vec3){0, 4, 15}, false), 1, 2 * reachable);
}

// Each actor asks who is within 5 m. Gives how many were looked at.
static uint64_t near_work(uint32_t count, float side) {
    World *world = world_create(1, &(Error){0});
    Random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        float x = random_between(&random, 0, side);
        actor_spawn(world, &WALKER, (Vec3){x, 0, random_between(&random, 0, side)}, 0);
    }
    uint64_t work = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        Vec3 center = actor_at(world, slot)->pose.position;
        work += grid_overlap(world->grid, bounds_grown((Bounds){center, center}, 5),
                             &world->resources->found);
        const IndexArray *near = query_near(world, center, 5, (ActorFilter){0}, false);
        uint32_t found = 0;
        for (uint32_t other = 0; other < count; other++) {
            if (vec3_distance(actor_at(world, other)->pose.position, center) <= 5)
                assert_int_equal(near->items[found++], other);
        }
        assert_int_equal(near->count, found);
    }
    world_destroy(world);
    return work;
}

TEST(four_times_the_actors_do_under_six_times_the_work_and_match_a_full_scan) {
    assert_in_range(near_work(2000, 100), 1, 6 * near_work(500, 50));
}

SUITE(work_suite, cmocka_unit_test(an_unreachable_target_costs_under_twice_a_reachable_one),
      cmocka_unit_test(four_times_the_actors_do_under_six_times_the_work_and_match_a_full_scan));
