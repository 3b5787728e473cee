#include "base/random.h"
#include "replay/checkpoints.h"
#include "tests/unit/unit.h"

enum { TAKEN = 6 };

// The words change again as soon as each checkpoint has been asked for.
static void take_and_restore(size_t count) {
    Arena *arena = arena_create((size_t)256 << 20, &(Error){0});
    uint64_t *words = arena_alloc(arena, count * sizeof *words), sums[TAKEN], sum = 0;
    Checkpoints checkpoints = {0};
    Random random = {1};
    for (int tick = 0; tick < TAKEN; tick++) {
        sums[tick] = sum;
        checkpoints_take(&checkpoints, arena, tick, 0);
        for (int i = 0; i < 5000; i++) {
            size_t at = random_up_to(&random, count - 1);
            sum -= words[at] * (at + 1);
            words[at] = random_bits(&random);
            sum += words[at] * (at + 1);
        }
        if (tick == 3) checkpoints_drop_oldest(&checkpoints);
    }
    for (uint32_t i = checkpoints.list.count; i-- > 0;) {
        checkpoints_restore(&checkpoints, &checkpoints.list.items[i], arena);
        sum = 0;
        for (size_t at = 0; at < count; at++) sum += words[at] * (at + 1);
        assert_int_equal(sum, sums[checkpoints.list.items[i].tick]);
    }
    assert_true(checkpoints_bytes(&checkpoints) < 3 * count * sizeof *words);
    checkpoints_keep(&checkpoints, 0);
    assert_int_equal(checkpoints.bytes, 0);
    checkpoints_free(&checkpoints);
    arena_destroy(arena);
}

TEST(threads_pack_the_arena_as_it_was) {
    take_and_restore(300000);
}

TEST(an_arena_too_large_to_copy_is_packed_at_once) {
    take_and_restore(6500000);
}

SUITE(checkpoints_suite, cmocka_unit_test(threads_pack_the_arena_as_it_was),
      cmocka_unit_test(an_arena_too_large_to_copy_is_packed_at_once));
