#include "bindings/vm/packing.h"
#include "tests/unit/unit.h"

#include <string.h>

enum { BLOCKS = 2000 };

static size_t size_of(int block) {
    return 1 + (size_t)block * 7 % LARGEST_PACKED;
}

TEST(packed_blocks_do_not_overlap_and_are_used_again) {
    Arena *arena = arena_create(1 << 20, &(Error){0});
    Packing packing = {0};
    unsigned char *blocks[BLOCKS];
    size_t used[2];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < BLOCKS; i++)
            blocks[i] = memset(packing_take(&packing, arena, size_of(i)), i % 251, size_of(i));
        used[round] = arena_used(arena);
        for (int i = 0; i < BLOCKS; i++) {
            assert_int_equal(blocks[i][0], i % 251);
            assert_int_equal(blocks[i][size_of(i) - 1], i % 251);
            packing_give_back(&packing, blocks[i], size_of(i));
        }
    }
    assert_int_equal(used[0], used[1]);
    arena_destroy(arena);
}

TEST(packing_fails_when_the_arena_is_full) {
    Arena *arena = arena_create(1 << 16, &(Error){0});
    Packing packing = {0};
    size_t taken = 0;
    while (packing_take(&packing, arena, LARGEST_PACKED)) taken += LARGEST_PACKED;
    assert_in_range(taken, 1 << 15, 1 << 16);
    arena_destroy(arena);
}

SUITE(packing_suite, cmocka_unit_test(packed_blocks_do_not_overlap_and_are_used_again),
      cmocka_unit_test(packing_fails_when_the_arena_is_full));
