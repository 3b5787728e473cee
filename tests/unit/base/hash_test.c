#include "base/hash.h"
#include "tests/unit/unit.h"

TEST(hash_bytes_gives_what_stored_files_were_made_with) {
    assert_int_equal(hash_bytes(HASH_START, "", 0), UINT64_C(0x5cbc46ceabab07bb));
    assert_int_equal(hash_bytes(HASH_START, "aggro recording", 15), UINT64_C(0x330a5577db8dfc74));
}

SUITE(hashes, cmocka_unit_test(hash_bytes_gives_what_stored_files_were_made_with));
