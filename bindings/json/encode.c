#include "bindings/json/encode.h"

#include "base/heap.h"
#include "base/text.h"
#include "bindings/vm/read_only.h"
#include "bindings/vm/values.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 16, MOST_VALUES = 4096, LONGEST_TEXT = 4096 };
#define KEY_STYLE (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(14))
#define ELLIPSIS "\u2026"

typedef struct {
    lua_State *L;
    const JsonDialect *dialect;
    const void *within[DEEPEST];
    int depth, values;
} Reader;

static bool is_full(const Reader *reader) {
    return reader->dialect->cuts && reader->values > MOST_VALUES;
}

// A character that the limit falls in is kept whole.
static size_t cut_size(const char *text, size_t size) {
    size_t kept = size < LONGEST_TEXT ? size : LONGEST_TEXT;
    while (kept < size && kept < LONGEST_TEXT + 3 && (text[kept] & 0xc0) == 0x80) kept++;
    return kept;
}

static json_t *read_text(const JsonDialect *dialect, const char *text, size_t size) {
    size_t kept = dialect->cuts ? cut_size(text, size) : size;
    char *clean = heap_alloc(TEXT_REPAIR_SIZE(kept) + sizeof ELLIPSIS, 1);
    size_t length = text_repair(clean, text, kept, dialect->replacement);
    for (size_t i = 0; dialect->replaces_zeros && i < length; i++) {
        if (!clean[i]) clean[i] = (char)dialect->replacement;
    }
    if (kept < size) length = (size_t)(stpcpy(clean + length, ELLIPSIS) - clean);
    json_t *json = json_stringn(clean, length);
    free(clean);
    return json;
}

static json_t *read_number(const JsonDialect *dialect, double number) {
    if (isfinite(number)) return json_real(number);
    if (dialect->null_unless_finite) return json_null();
    return json_string(isnan(number) ? "<nan>" : number > 0 ? "<inf>" : "<-inf>");
}

// To a tenth of a millimetre: the digits beyond are the noise of single precision.
static json_t *read_coordinate(const JsonDialect *dialect, double value) {
    return read_number(dialect, fabs(value) < 1e9 ? round(value * 1e4) / 1e4 : value);
}

static json_t *read_value(Reader *reader, int index);

static json_t *read_actor(Reader *reader, int index, const Handle *handle) {
    handle_push_type(reader->L, index);
    json_t *type = read_value(reader, -1);
    lua_pop(reader->L, 1);
    return json_pack("{sIso}", "id", (json_int_t)handle->ref.id, "type", type);
}

static bool is_list(const Reader *reader, int table) {
    lua_State *L = reader->L;
    lua_Integer count = 0, highest = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (key < 1) {
            lua_pop(L, 2);
            return false;
        }
        if (key > highest) highest = key;
        count++;
    }
    return count ? highest == count : reader->dialect->empty_is_list;
}

static json_t *read_list(Reader *reader, int table) {
    json_t *list = json_array();
    for (lua_Integer i = 1;; i++) {
        bool more = lua_rawgeti(reader->L, table, i) != LUA_TNIL, cut = is_full(reader);
        if (more) json_array_append_new(list, cut ? json_string("<cut>") : read_value(reader, -1));
        lua_pop(reader->L, 1);
        if (!more || cut) return list;
    }
}

// A key that is not text is written as its own JSON.
static void set_field(json_t *object, json_t *key, json_t *value) {
    char *name = json_is_string(key) ? NULL : json_dumps(key, KEY_STYLE);
    json_object_set_new(object, name ? name : json_string_value(key), value);
    free(name);
    json_decref(key);
}

static int by_key(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Takes the object. JSON_SORT_KEYS would also sort one that the caller puts round it.
static json_t *sorted(json_t *object) {
    const char **keys = heap_alloc(json_object_size(object) + 1, sizeof *keys);
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort((void *)keys, count, sizeof *keys, by_key);
    json_t *in_order = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set(in_order, keys[i], json_object_get(object, keys[i]));
    free((void *)keys);
    json_decref(object);
    return in_order;
}

static json_t *read_fields(Reader *reader, int table) {
    json_t *object = json_object();
    for (lua_pushnil(reader->L); lua_next(reader->L, table); lua_pop(reader->L, 1)) {
        if (is_full(reader)) {
            json_object_set_new(object, "<cut>", json_true());
            lua_pop(reader->L, 2);
            break;
        }
        json_t *key = read_value(reader, -2);
        set_field(object, key, read_value(reader, -1));
    }
    return sorted(object);
}

static json_t *read_table(Reader *reader, int table) {
    const void *address = lua_topointer(reader->L, table);
    for (int i = 0; i < reader->depth; i++) {
        if (reader->within[i] == address) return json_string("<cycle>");
    }
    if (reader->depth == DEEPEST || !lua_checkstack(reader->L, 6)) return json_string("<cut>");
    reader->within[reader->depth++] = address;
    lua_pushvalue(reader->L, table); // it may be a key, which must stay as it is
    read_only_unwrap(reader->L, -1);
    table = lua_gettop(reader->L);
    json_t *json = is_list(reader, table) ? read_list(reader, table) : read_fields(reader, table);
    lua_pop(reader->L, 1);
    reader->depth--;
    return json;
}

static json_t *read_value(Reader *reader, int index) {
    lua_State *L = reader->L;
    const JsonDialect *dialect = reader->dialect;
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    const Handle *handle = to_tagged(L, index, TAG_ACTOR);
    reader->values++;
    if (v)
        return json_pack("[ooo]", read_coordinate(dialect, v->x), read_coordinate(dialect, v->y),
                         read_coordinate(dialect, v->z));
    if (handle) return read_actor(reader, index, handle);
    switch (lua_type(L, index)) {
    case LUA_TNIL: return json_null();
    case LUA_TBOOLEAN: return json_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? json_integer(lua_tointeger(L, index))
                                       : read_number(dialect, lua_tonumber(L, index));
    case LUA_TSTRING: return read_text(dialect, lua_tostring(L, index), lua_rawlen(L, index));
    case LUA_TTABLE: return read_table(reader, lua_absindex(L, index));
    default: return json_sprintf("<%s>", luaL_typename(L, index));
    }
}

json_t *encode_json(lua_State *L, int index, const JsonDialect *dialect) {
    return read_value(&(Reader){.L = L, .dialect = dialect}, index);
}
