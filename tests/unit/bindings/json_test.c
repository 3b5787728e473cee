#include "bindings/json/encode.h"
#include "tests/unit/unit.h"

#include <lauxlib.h>
#include <stdlib.h>

static void assert_encodes(const char *chunk, JsonDialect dialect, const char *expected) {
    lua_State *L = luaL_newstate();
    assert_int_equal(luaL_dostring(L, chunk), 0);
    json_t *value = encode_json(L, -1, &dialect);
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII);
    assert_string_equal(text, expected);
    assert_int_equal(lua_gettop(L), 1);
    free(text);
    json_decref(value);
    lua_close(L);
}

TEST(json_has_its_keys_in_order_and_the_rest_as_its_dialect_says) {
    const char *chunk =
        "return { d = true, c = {}, b = 1 / 0, a = 'x\\0\\255', ['\\255'] = { 1 } }";
    assert_encodes(
        chunk, (JsonDialect){.replacement = 0xfffd},
        "{\"a\":\"x\\u0000\\uFFFD\",\"b\":\"<inf>\",\"c\":{},\"d\":true,\"\\uFFFD\":[1]}");
    JsonDialect plain = {.replacement = '?',
                         .replaces_zeros = true,
                         .empty_is_list = true,
                         .null_unless_finite = true};
    assert_encodes(chunk, plain, "{\"?\":[1],\"a\":\"x??\",\"b\":null,\"c\":[],\"d\":true}");
}

SUITE(json_suite, cmocka_unit_test(json_has_its_keys_in_order_and_the_rest_as_its_dialect_says));
