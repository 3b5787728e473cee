// `--trace FILE`: what happens to actors, as one JSON object a line.
#include "base/log.h"
#include "bindings/debug/openers.h"
#include "bindings/host/host.h"
#include "bindings/vm/arguments.h"
#include "bindings/vm/read_only.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { DEEPEST = 16, MOST_VALUES = 4096, LONGEST_TEXT = 4096 };
#define JSON_STYLE (JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS | JSON_REAL_PRECISION(14))

// Reads values without calling a metamethod or making an object, so a trace changes nothing.
typedef struct {
    lua_State *L;
    const void *within[DEEPEST];
    int depth, values;
} Reader;

// Each byte that is not UTF-8 becomes U+FFFD.
static json_t *read_text(const char *text, size_t size) {
    utf8proc_uint8_t clean[3 * LONGEST_TEXT + 8];
    size_t at = 0, length = 0;
    while (at < size && at < LONGEST_TEXT) {
        utf8proc_int32_t point;
        utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                  (utf8proc_ssize_t)(size - at), &point);
        length += (size_t)utf8proc_encode_char(bytes > 0 ? point : 0xfffd, clean + length);
        at += bytes > 0 ? (size_t)bytes : 1;
    }
    if (at < size) length += (size_t)utf8proc_encode_char(0x2026, clean + length);
    return json_stringn((const char *)clean, length);
}

static json_t *read_number(double number) {
    if (isfinite(number)) return json_real(number);
    return json_string(isnan(number) ? "<nan>" : number > 0 ? "<inf>" : "<-inf>");
}

// To a tenth of a millimetre: the digits beyond are the noise of single precision.
static json_t *read_coordinate(double value) {
    return read_number(fabs(value) < 1e9 ? round(value * 1e4) / 1e4 : value);
}

static json_t *read_value(Reader *reader, int index);

static json_t *read_actor(Reader *reader, int index, const Handle *handle) {
    handle_push_type(reader->L, index);
    json_t *type = read_value(reader, -1);
    lua_pop(reader->L, 1);
    return json_pack("{sIso}", "id", (json_int_t)handle->ref.id, "type", type);
}

static bool is_list(lua_State *L, int table) {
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
    return count && highest == count;
}

static json_t *read_list(Reader *reader, int table) {
    json_t *list = json_array();
    for (lua_Integer i = 1;; i++) {
        bool more = lua_rawgeti(reader->L, table, i) != LUA_TNIL,
             cut = reader->values > MOST_VALUES;
        if (more) json_array_append_new(list, cut ? json_string("<cut>") : read_value(reader, -1));
        lua_pop(reader->L, 1);
        if (!more || cut) return list;
    }
}

// A key that is not text is written as its own JSON.
static void set_field(json_t *object, json_t *key, json_t *value) {
    char *name = json_is_string(key) ? NULL : json_dumps(key, JSON_STYLE);
    json_object_set_new(object, name ? name : json_string_value(key), value);
    free(name);
    json_decref(key);
}

static json_t *read_fields(Reader *reader, int table) {
    json_t *object = json_object();
    for (lua_pushnil(reader->L); lua_next(reader->L, table); lua_pop(reader->L, 1)) {
        if (reader->values > MOST_VALUES) {
            json_object_set_new(object, "<cut>", json_true());
            lua_pop(reader->L, 2);
            break;
        }
        json_t *key = read_value(reader, -2);
        set_field(object, key, read_value(reader, -1));
    }
    return object;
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
    json_t *json =
        is_list(reader->L, table) ? read_list(reader, table) : read_fields(reader, table);
    lua_pop(reader->L, 1);
    reader->depth--;
    return json;
}

static json_t *read_value(Reader *reader, int index) {
    lua_State *L = reader->L;
    const LuaVec3 *v = to_tagged(L, index, TAG_VEC3);
    const Handle *handle = to_tagged(L, index, TAG_ACTOR);
    reader->values++;
    if (v)
        return json_pack("[ooo]", read_coordinate(v->x), read_coordinate(v->y),
                         read_coordinate(v->z));
    if (handle) return read_actor(reader, index, handle);
    switch (lua_type(L, index)) {
    case LUA_TNIL: return json_null();
    case LUA_TBOOLEAN: return json_boolean(lua_toboolean(L, index));
    case LUA_TNUMBER:
        return lua_isinteger(L, index) ? json_integer(lua_tointeger(L, index))
                                       : read_number(lua_tonumber(L, index));
    case LUA_TSTRING: return read_text(lua_tostring(L, index), lua_rawlen(L, index));
    case LUA_TTABLE: return read_table(reader, lua_absindex(L, index));
    default: return json_sprintf("<%s>", luaL_typename(L, index));
    }
}

// trace(key, value, ...) writes one line, without the keys whose values are nil.
static int trace_line(lua_State *L) {
    Host *host = host_of(L);
    FILE *file = host->trace.file;
    if (!file || host->rerunning) return 0;
    fprintf(file, "{\"tick\":%lld", (long long)world_of(L)->tick);
    for (int key = 1, top = lua_gettop(L); key < top; key += 2) {
        if (lua_isnil(L, key + 1)) continue;
        json_t *value = read_value(&(Reader){.L = L}, key + 1);
        fprintf(file, ",\"%s\":", lua_tostring(L, key));
        if (json_dumpf(value, file, JSON_STYLE) != 0) fputs("null", file);
        json_decref(value);
    }
    fputs("}\n", file);
    if (!ferror(file)) return 0;
    Error error;
    trace_file_close(&host->trace, &error);
    log_line("aggro: %s; it stops at tick %lld", error.message, (long long)world_of(L)->tick);
    host->trace.cut_short = true;
    return 0;
}

void open_trace(lua_State *L) {
    if (host_of(L)->trace.file)
        script_module(L, "inspect", "", (luaL_Reg[]){{"trace", trace_line}, {NULL, NULL}});
}
