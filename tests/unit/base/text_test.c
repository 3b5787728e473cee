#include "base/text.h"
#include "tests/unit/unit.h"

TEST(text_repair_replaces_each_stray_byte_and_keeps_the_rest) {
    // An accent, a zero, a stray byte, a surrogate, and a character that the end cuts short.
    const char text[] = "\xc3\xa9\0\xff-\xed\xa0\x80-\xe2\x82";
    char repaired[TEXT_REPAIR_SIZE(sizeof text)];
    assert_int_equal(text_repair(repaired, text, sizeof text - 1, '_'), 11);
    assert_memory_equal(repaired, "\xc3\xa9\0_-___-__", 12);

    assert_int_equal(text_repair(repaired, "\xff\xfe", 2, REPLACEMENT_CHARACTER), 6);
    assert_string_equal(repaired, "\xef\xbf\xbd\xef\xbf\xbd");
}

SUITE(texts, cmocka_unit_test(text_repair_replaces_each_stray_byte_and_keeps_the_rest));
