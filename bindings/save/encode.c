// Plain data to bytes. Strings and objects are listed first and then referred to by number, so
// sharing, cycles and depth need no recursion. All is sorted, so equal data gives equal bytes.
#include "base/address_map.h"
#include "bindings/save/saves.h"
#include "bindings/vm/memory.h"
#include "bindings/vm/read_only.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ROOT = 1, LENIENT, DESCRIBE, EXTEND, PACKER, TEXTS, OBJECTS, READ_ONLY };
enum { FEW_PAIRS = 32 };
#define LARGEST_PACK ((size_t)1 << 29)

typedef struct {
    uint64_t bits; // of a number, or the place of a string or an object in its list
    int tag;
} Value;

typedef struct {
    const char *text;
    size_t size;
    uint32_t found_at;
} Text;

typedef struct {
    int kind;
    uint64_t age; // `pairs` orders keys by it, so a load makes them in this order
    uint32_t found_at, first, listed, pairs; // its contents, in `values`
    const LuaVec3 *vector;
} Object;

typedef struct {
    ARRAY(Text) texts;
    ARRAY(Object) objects;
    ARRAY(Value) values;
    ARRAY(Object) removed;
    uint32_t described; // of those
    AddressMap text_numbers, object_numbers;
    IndexArray text_places, object_places;
    ARRAY(char) bytes;
    bool lenient;
} Packer;

static bool is_plain(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
    case LUA_TNUMBER:
    case LUA_TSTRING: return true;
    case LUA_TUSERDATA: return to_tagged(L, index, TAG_VEC3) || to_tagged(L, index, TAG_ACTOR);
    case LUA_TTABLE:
        if (!lua_getmetatable(L, index)) return true;
        lua_copy(L, index < 0 ? index - 1 : index, -1);
        bool is_read_only = read_only_unwrap(L, -1);
        lua_pop(L, 1);
        return is_read_only;
    default: return false;
    }
}

static Value value_of_float(double number) {
    Value value = {.tag = SAVED_DOUBLE};
    memcpy(&value.bits, &number, sizeof number);
    if (!(fabs(number) <= FLT_MAX) || (float)number != number) return value;
    uint32_t bits;
    memcpy(&bits, &(float){(float)number}, sizeof bits);
    return (Value){bits, SAVED_FLOAT};
}

static uint32_t add_object(lua_State *L, Packer *packer, int index) {
    const Handle *handle = to_tagged(L, index, TAG_ACTOR);
    Object object = {.found_at = packer->objects.count, .vector = to_tagged(L, index, TAG_VEC3)};
    if (handle) {
        object.kind = handle_exists(L, handle) ? SAVED_ACTOR : SAVED_REMOVED_ACTOR;
        object.age = handle->ref.id;
    } else {
        object.kind = object.vector ? SAVED_VEC3 : SAVED_TABLE;
        object.age = memory_serial(L, index);
    }
    lua_pushvalue(L, index);
    lua_rawseti(L, OBJECTS, object.found_at + 1);
    array_push(NULL, &packer->objects, object);
    address_map_add(&packer->object_numbers, lua_topointer(L, index), object.found_at);
    if (object.kind == SAVED_REMOVED_ACTOR) array_push(NULL, &packer->removed, object);
    return object.found_at;
}

// Equal long strings may have different addresses. Only the first is kept from the collector, so
// only its address is noted.
static uint32_t add_text(lua_State *L, Packer *packer, int index) {
    lua_pushvalue(L, index);
    bool known = lua_rawget(L, TEXTS) != LUA_TNIL;
    uint32_t number = known ? (uint32_t)lua_tointeger(L, -1) : packer->texts.count;
    lua_pop(L, 1);
    if (known) return number;
    array_push(NULL, &packer->texts, (Text){lua_tostring(L, index), lua_rawlen(L, index), number});
    lua_pushvalue(L, index);
    lua_pushinteger(L, number);
    lua_rawset(L, TEXTS);
    address_map_add(&packer->text_numbers, lua_topointer(L, index), number);
    return number;
}

static Value value_at(lua_State *L, Packer *packer, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TBOOLEAN) return (Value){0, lua_toboolean(L, index) ? SAVED_TRUE : SAVED_FALSE};
    if (type == LUA_TNUMBER) {
        return lua_isinteger(L, index) ? (Value){(uint64_t)lua_tointeger(L, index), SAVED_INTEGER}
                                       : value_of_float(lua_tonumber(L, index));
    }
    const void *address = lua_topointer(L, index);
    uint32_t number;
    if (type == LUA_TSTRING) {
        if (!address_map_find(&packer->text_numbers, address, &number))
            number = add_text(L, packer, lua_absindex(L, index));
        return (Value){number, SAVED_STRING};
    }
    if (!address_map_find(&packer->object_numbers, address, &number))
        number = add_object(L, packer, lua_absindex(L, index));
    return (Value){number, SAVED_OBJECT};
}

static void add_value(lua_State *L, Packer *packer, int index) {
    Value value = value_at(L, packer, index);
    array_push(NULL, &packer->values, value);
}

// Takes the table off the stack, unless it fails.
static bool add_contents(lua_State *L, Packer *packer, uint32_t at) {
    uint32_t first = packer->values.count, listed = 0, pairs = 0;
    if (read_only_unwrap(L, -1)) {
        lua_rawgeti(L, OBJECTS, at + 1);
        lua_pushboolean(L, true);
        lua_rawset(L, READ_ONLY);
    }
    for (; lua_rawgeti(L, -1, listed + 1) != LUA_TNIL && is_plain(L, -1); listed++) {
        add_value(L, packer, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < listed) continue;
        if (is_plain(L, -2) && is_plain(L, -1)) {
            add_value(L, packer, -2);
            add_value(L, packer, -1);
            pairs++;
        } else if (!packer->lenient) {
            return false;
        }
    }
    lua_pop(L, 1);
    Object *object = &packer->objects.items[at];
    object->first = first;
    object->listed = listed;
    object->pairs = pairs;
    return true;
}

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_age(const void *left, const void *right) {
    const Object *a = left, *b = right;
    if ((a->kind >= SAVED_ACTOR) != (b->kind >= SAVED_ACTOR)) return b->kind - a->kind;
    return a->age != b->age ? compare(a->age, b->age) : a->kind - b->kind;
}

// Takes in all that the objects from `at` on hold. Removed actors come after all else, so that what
// only they hold need not be plain.
static bool gather_from(lua_State *L, Packer *packer, uint32_t at) {
    while (at < packer->objects.count) {
        for (; at < packer->objects.count; at++) {
            if (packer->objects.items[at].kind != SAVED_TABLE) continue;
            lua_rawgeti(L, OBJECTS, at + 1);
            if (!add_contents(L, packer, at)) return false;
        }
        packer->lenient = true;
        uint32_t end = packer->removed.count, *described = &packer->described;
        if (end > *described)
            qsort(packer->removed.items + *described, end - *described, sizeof(Object), by_age);
        for (; *described < end; ++*described) {
            uint32_t actor = packer->removed.items[*described].found_at;
            lua_pushvalue(L, DESCRIBE);
            lua_rawgeti(L, OBJECTS, actor + 1);
            lua_call(L, 1, 1);
            luaL_checktype(L, -1, LUA_TTABLE);
            add_contents(L, packer, actor);
        }
    }
    return true;
}

static int is_packed(lua_State *L) {
    const Packer *packer = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushboolean(L,
                    address_map_find(&packer->object_numbers, lua_topointer(L, 1), &(uint32_t){0}));
    return 1;
}

static bool gather(lua_State *L, Packer *packer) {
    value_at(L, packer, ROOT);
    if (!gather_from(L, packer, 0)) return false;
    if (lua_isnil(L, EXTEND)) return true;
    lua_pushvalue(L, EXTEND);
    lua_pushvalue(L, PACKER);
    lua_pushcclosure(L, is_packed, 1);
    lua_pushvalue(L, READ_ONLY);
    lua_call(L, 2, 0);
    uint32_t known = packer->objects.count;
    lua_pushvalue(L, ROOT);
    return add_contents(L, packer, 0) && gather_from(L, packer, known);
}

static int by_text(const void *left, const void *right) {
    const Text *a = left, *b = right;
    int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
    return order ? order : compare(a->size, b->size);
}

static int by_key(const void *left, const void *right) {
    const Value *a = left, *b = right;
    return a->tag != b->tag ? a->tag - b->tag : compare(a->bits, b->bits);
}

// Most tables have a few keys, for which `qsort` spends its time in getting started.
static void sort_pairs(Value *pairs, size_t count) {
    if (count > FEW_PAIRS) {
        qsort(pairs, count, 2 * sizeof *pairs, by_key);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Value key = pairs[2 * i], item = pairs[2 * i + 1], *gap = &pairs[2 * i];
        for (; gap > pairs && by_key(gap - 2, &key) > 0; gap -= 2)
            memcpy(gap, gap - 2, 2 * sizeof *gap);
        gap[0] = key;
        gap[1] = item;
    }
}

static void put_in_order(Packer *packer) {
    if (packer->texts.count) qsort(packer->texts.items, packer->texts.count, sizeof(Text), by_text);
    qsort(packer->objects.items, packer->objects.count, sizeof(Object), by_age);
    array_resize(NULL, &packer->text_places, packer->texts.count);
    array_resize(NULL, &packer->object_places, packer->objects.count);
    for (uint32_t i = 0; i < packer->texts.count; i++)
        packer->text_places.items[packer->texts.items[i].found_at] = i;
    for (uint32_t i = 0; i < packer->objects.count; i++)
        packer->object_places.items[packer->objects.items[i].found_at] = i;
    for (uint32_t i = 0; i < packer->values.count; i++) {
        Value *value = &packer->values.items[i];
        if (value->tag == SAVED_STRING) value->bits = packer->text_places.items[value->bits];
        if (value->tag == SAVED_OBJECT) value->bits = packer->object_places.items[value->bits];
    }
    for (uint32_t i = 0; i < packer->objects.count; i++) {
        const Object *object = &packer->objects.items[i];
        if (object->pairs > 1)
            sort_pairs(packer->values.items + object->first + object->listed, object->pairs);
    }
}

static inline void put_bits(Packer *packer, uint64_t bits, uint32_t bytes) {
    uint32_t at = packer->bytes.count;
    array_resize(NULL, &packer->bytes, (size_t)at + bytes);
    char *to = packer->bytes.items + at;
    for (uint32_t i = 0; i < bytes; i++) to[i] = (char)(bits >> 8 * i & 255);
}

static void put_count(Packer *packer, uint64_t count) {
    for (; count >= 128; count >>= 7) put_bits(packer, count | 128, 1);
    put_bits(packer, count, 1);
}

static void put_value(Packer *packer, Value value) {
    put_bits(packer, (uint64_t)value.tag, 1);
    switch (value.tag) {
    case SAVED_INTEGER: put_count(packer, value.bits << 1 ^ (0 - (value.bits >> 63))); break;
    case SAVED_DOUBLE: put_bits(packer, value.bits, 8); break;
    case SAVED_FLOAT: put_bits(packer, value.bits, 4); break;
    case SAVED_STRING:
    case SAVED_OBJECT: put_count(packer, value.bits); break;
    default: break;
    }
}

static void put_objects(Packer *packer) {
    put_count(packer, packer->objects.count);
    for (uint32_t i = 0; i < packer->objects.count; i++) {
        const Object *object = &packer->objects.items[i];
        put_bits(packer, (uint64_t)object->kind, 1);
        if (object->kind >= SAVED_ACTOR) put_count(packer, object->age);
        if (!object->vector) continue;
        put_value(packer, value_of_float(object->vector->x));
        put_value(packer, value_of_float(object->vector->y));
        put_value(packer, value_of_float(object->vector->z));
    }
    for (uint32_t i = 0; i < packer->objects.count; i++) {
        const Object *object = &packer->objects.items[i];
        if (object->kind != SAVED_TABLE && object->kind != SAVED_REMOVED_ACTOR) continue;
        put_count(packer, object->listed);
        put_count(packer, object->pairs);
        for (uint32_t k = 0; k < object->listed + 2 * object->pairs; k++)
            put_value(packer, packer->values.items[object->first + k]);
    }
}

static int pack(lua_State *L) {
    Packer *packer = lua_touserdata(L, PACKER);
    for (int list = TEXTS; list <= READ_ONLY; list++) lua_newtable(L);
    if (!gather(L, packer)) return 0;
    put_in_order(packer);
    put_count(packer, packer->texts.count);
    for (uint32_t i = 0; i < packer->texts.count; i++) {
        const Text *text = &packer->texts.items[i];
        put_count(packer, text->size);
        size_t at = packer->bytes.count;
        if (at + text->size > LARGEST_PACK) return luaL_error(L, "there is too much data");
        array_resize(NULL, &packer->bytes, at + text->size);
        memcpy(packer->bytes.items + at, text->text, text->size);
    }
    put_objects(packer);
    put_count(packer, packer->object_places.items[0]);
    lua_pushlstring(L, packer->bytes.items, packer->bytes.count);
    return 1;
}

int save_pack(lua_State *L) {
    luaL_checktype(L, ROOT, LUA_TTABLE);
    lua_settop(L, EXTEND);
    Packer packer = {.lenient = lua_toboolean(L, LENIENT)};
    lua_pushlightuserdata(L, &packer);
    lua_pushcfunction(L, pack);
    lua_insert(L, 1);
    int status = lua_pcall(L, PACKER, 1, 0);
    array_free(NULL, &packer.texts);
    array_free(NULL, &packer.objects);
    array_free(NULL, &packer.values);
    array_free(NULL, &packer.removed);
    address_map_free(&packer.text_numbers);
    address_map_free(&packer.object_numbers);
    array_free(NULL, &packer.text_places);
    array_free(NULL, &packer.object_places);
    array_free(NULL, &packer.bytes);
    return status == LUA_OK ? 1 : lua_error(L);
}
