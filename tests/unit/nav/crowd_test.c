// The crowd's fast ways, against each other and against the plain one.
#include "base/random.h"
#include "nav/crowd/crowd.h"
#include "tests/unit/unit.h"

static Vec3 random_spot(Random *random, float reach) {
    float x = random_between(random, -reach, reach);
    return (Vec3){x, 0, random_between(random, -reach, reach)};
}

typedef struct {
    uint32_t count;
    float reach, scale; // of where they stand, and of their sizes
    float east;
} Throng;

// Some are large, some square, some overhead, and some are not solid or cannot be moved.
static Crowd stepped(Throng throng, CrowdMethod method) {
    Crowd crowd = {.method = method};
    Random random = {7};
    for (uint32_t i = 0; i < throng.count; i++) {
        CrowdAgent agent = {.radius = throng.scale * (i % 40 ? 0.2f + 0.1f * (float)(i % 4) : 1.5f),
                            .height = 1.8f,
                            .give = (float)(i % 9),
                            .id = i + 1,
                            .solid = i % 31 != 0,
                            .acceleration = 200,
                            .clear_ahead = i % 5 ? 10 : 0.3f,
                            .ignored = i % 7};
        agent.position =
            vec3_add(random_spot(&random, throng.reach), (Vec3){throng.east, i % 11 ? 0 : 2, 0});
        agent.velocity = random_spot(&random, 2);
        if (i % 3) agent.wish = random_spot(&random, 3);
        agent.goal = vec3_add(agent.position, random_spot(&random, 1.5f));
        if (i % 90 == 0) agent.half_x = agent.half_z = 1, agent.forward = yaw_forward((float)i);
        array_push(NULL, &crowd.agents, agent);
    }
    ThreadPool *pool = thread_pool_create(1);
    crowd_step(&crowd, pool, 1 / 60.0f);
    thread_pool_destroy(pool);
    return crowd;
}

// Gives how many neighbours there were.
static int compare(Throng throng, CrowdMethod method, float tolerance) {
    Crowd fast = stepped(throng, CROWD_FASTEST), other = stepped(throng, method);
    int neighbours = 0;
    for (uint32_t i = 0; i < throng.count; i++) {
        uint32_t near[CROWD_NEIGHBOURS] = {0}, theirs[CROWD_NEIGHBOURS] = {0};
        int count = crowd_neighbours(&fast, i, near);
        assert_int_equal(count, crowd_neighbours(&other, i, theirs));
        assert_memory_equal(near, theirs, sizeof near);
        const CrowdOutcome *got = crowd_outcome(&fast, i), *wanted = crowd_outcome(&other, i);
        assert_int_equal(got->pressed, wanted->pressed);
        assert_int_equal(got->contested, wanted->contested);
        assert_true(vec3_distance(got->velocity, wanted->velocity) <= 10 * tolerance);
        assert_true(vec3_distance(got->step, wanted->step) <= tolerance);
        if (tolerance == 0) assert_memory_equal(got, wanted, 2 * sizeof(Vec3));
        neighbours += count;
    }
    crowd_free(&fast);
    crowd_free(&other);
    return neighbours;
}

static const Throng THRONGS[] = {
    {901, 12, 1, 0}, {900, 36, 1, 0},    {900, 108, 1, 0}, // wider than the table of squares
    {900, 40, 4, 0}, {900, 10, 0.2f, 0}, {13, 2, 1, 0},
};

TEST(a_crowd_moves_as_if_each_agent_had_tried_every_other) {
    for (size_t i = 0; i < COUNT_OF(THRONGS); i++)
        assert_true(compare(THRONGS[i], CROWD_PLAIN, 1e-4f) > 20);
}

TEST(a_crowd_far_from_the_origin_misses_no_neighbour) {
    assert_true(compare((Throng){900, 20, 1, 99000}, CROWD_PLAIN, 0.05f) > 2000);
}

TEST(a_crowd_moves_alike_on_any_processor_even_in_a_heap) {
    for (size_t i = 0; i < COUNT_OF(THRONGS); i++)
        assert_true(compare(THRONGS[i], CROWD_PORTABLE, 0) > 20);
    assert_true(compare((Throng){3000, 1, 1, 0}, CROWD_PORTABLE, 0) > 10000);
    assert_true(compare((Throng){500, 0, 1, 0}, CROWD_PORTABLE, 0) > 2000);
}

SUITE(crowd_suite, cmocka_unit_test(a_crowd_moves_as_if_each_agent_had_tried_every_other),
      cmocka_unit_test(a_crowd_far_from_the_origin_misses_no_neighbour),
      cmocka_unit_test(a_crowd_moves_alike_on_any_processor_even_in_a_heap));
