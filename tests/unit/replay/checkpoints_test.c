#include "base/hash.h"
#include "base/heap.h"
#include "base/random.h"
#include "replay/checkpoints.h"
#include "tests/unit/unit.h"

enum { TAKEN = 6, MANY = 30 };

// The words change again as soon as each checkpoint has been asked for.
static void take_and_restore(size_t count) {
    Arena *arena = arena_create((size_t)256 << 20, &(Error){0});
    uint64_t *words = arena_alloc(arena, count * sizeof *words), sums[TAKEN], sum = 0;
    Checkpoints checkpoints = {0};
    Random random = {1};
    for (int tick = 0; tick < TAKEN; tick++) {
        sums[tick] = sum;
        checkpoints_take(&checkpoints, arena, (Checkpoint){.tick = tick});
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

static uint64_t hash_of(Arena *arena) {
    uint64_t hash = hash_bytes(0, arena, arena_expose(arena, 0));
    arena_conceal(arena);
    return hash;
}

static void take_partials(Checkpoints *checkpoints, Arena *arena, char *bytes, uint64_t *hashes,
                          int from) {
    Random random = {(uint64_t)from};
    for (int tick = from; tick < MANY; tick++) {
        for (int i = 0; i < 40 * (tick % 4); i++) bytes[random_up_to(&random, 2999999)]++;
        memset(arena_alloc(arena, 5120), tick + from, 5120);
        hashes[tick] = hash_of(arena);
        checkpoints_take_partial(
            checkpoints, arena,
            (Checkpoint){.tick = tick, .extra = heap_alloc(1, 8), .extra_size = 8});
    }
}

TEST(partial_checkpoints_follow_an_arena_that_grows_and_branches) {
    Arena *arena = arena_create((size_t)64 << 20, &(Error){0});
    char *bytes = arena_alloc(arena, 3000000);
    Checkpoints checkpoints = {0};
    uint64_t hashes[MANY];
    take_partials(&checkpoints, arena, bytes, hashes, 0);
    assert_in_range(checkpoints.list.items[3].changes.count, 5120, 7000);
    checkpoints_restore(&checkpoints, &checkpoints.list.items[16], arena);
    checkpoints_keep(&checkpoints, 17);
    take_partials(&checkpoints, arena, bytes, hashes, 17);
    checkpoints_drop_oldest(&checkpoints);
    assert_int_equal(checkpoints.list.items[0].tick, 13);
    for (uint32_t i = checkpoints.list.count; i-- > 0;) {
        checkpoints_restore(&checkpoints, &checkpoints.list.items[i], arena);
        assert_int_equal(hash_of(arena), hashes[checkpoints.list.items[i].tick]);
    }
    checkpoints_keep(&checkpoints, 0);
    assert_int_equal(checkpoints.bytes, 0);
    checkpoints_free(&checkpoints);
    arena_destroy(arena);
}

SUITE(checkpoints_suite,
      cmocka_unit_test(partial_checkpoints_follow_an_arena_that_grows_and_branches),
      cmocka_unit_test(threads_pack_the_arena_as_it_was),
      cmocka_unit_test(an_arena_too_large_to_copy_is_packed_at_once));
