// Bytes to plain data. They may be anything: no count is believed beyond the bytes that are left.
#include "bindings/save/saves.h"

#include <string.h>

enum { BYTES = 1, RESOLVE, TEXTS, OBJECTS, TO_FILL, REMOVED };

typedef struct {
    lua_State *L;
    const unsigned char *at, *end;
    uint64_t texts, objects;
} Reader;

static void expect(const Reader *reader, bool sound) {
    if (!sound) script_fail(reader->L, "its contents are not well formed");
}

static uint64_t take_bits(Reader *reader, int bytes) {
    expect(reader, reader->end - reader->at >= bytes);
    uint64_t bits = 0;
    for (int i = 0; i < bytes; i++) bits |= (uint64_t)*reader->at++ << 8 * i;
    return bits;
}

static uint64_t take_whole(Reader *reader) {
    uint64_t whole = 0, byte = 128;
    for (int shift = 0; byte & 128; shift += 7) {
        expect(reader, shift < 64);
        byte = take_bits(reader, 1);
        whole |= (byte & 127) << shift;
    }
    return whole;
}

// Of things that follow, and take a byte each at least.
static int take_count(Reader *reader) {
    uint64_t count = take_whole(reader);
    expect(reader, count <= (uint64_t)(reader->end - reader->at) && count < INT32_MAX);
    return (int)count;
}

static double take_float(Reader *reader, uint64_t tag) {
    if (tag == SAVED_FLOAT) {
        float number;
        memcpy(&number, &(uint32_t){(uint32_t)take_bits(reader, 4)}, sizeof number);
        return number;
    }
    expect(reader, tag == SAVED_DOUBLE);
    double number;
    memcpy(&number, &(uint64_t){take_bits(reader, 8)}, sizeof number);
    return number;
}

static void push_listed(Reader *reader, int list, uint64_t count) {
    uint64_t place = take_whole(reader);
    expect(reader, place < count);
    lua_rawgeti(reader->L, list, (lua_Integer)place + 1);
}

static void push_value(Reader *reader) {
    uint64_t tag = take_bits(reader, 1), whole;
    switch (tag) {
    case SAVED_FALSE:
    case SAVED_TRUE: lua_pushboolean(reader->L, tag == SAVED_TRUE); break;
    case SAVED_INTEGER:
        whole = take_whole(reader);
        lua_pushinteger(reader->L, (lua_Integer)(whole >> 1 ^ (0 - (whole & 1))));
        break;
    case SAVED_STRING: push_listed(reader, TEXTS, reader->texts); break;
    case SAVED_OBJECT: push_listed(reader, OBJECTS, reader->objects); break;
    default: lua_pushnumber(reader->L, take_float(reader, tag)); break;
    }
}

static void skip_value(Reader *reader) {
    uint64_t tag = take_bits(reader, 1);
    if (tag == SAVED_DOUBLE || tag == SAVED_FLOAT) {
        take_float(reader, tag);
    } else if (tag != SAVED_FALSE && tag != SAVED_TRUE) {
        take_whole(reader);
    }
}

static void skip_objects(Reader *reader) {
    for (int count = take_count(reader); count > 0; count--) {
        uint64_t kind = take_bits(reader, 1);
        for (int i = 0; kind == SAVED_VEC3 && i < 3; i++) skip_value(reader);
        if (kind >= SAVED_ACTOR) take_whole(reader);
    }
}

// Gives a table to be filled later, by way of TO_FILL. Looking ahead at its contents spares it
// growing.
static void push_empty(Reader *ahead, lua_Integer *count) {
    lua_State *L = ahead->L;
    int listed = take_count(ahead), pairs = take_count(ahead);
    for (int64_t i = 0; i < listed + 2 * (int64_t)pairs; i++) skip_value(ahead);
    lua_createtable(L, listed, pairs);
    lua_pushvalue(L, -1);
    lua_rawseti(L, TO_FILL, ++*count);
}

static void push_object(Reader *reader, Reader *ahead, lua_Integer *to_fill) {
    lua_State *L = reader->L;
    uint64_t kind = take_bits(reader, 1);
    if (kind == SAVED_TABLE) {
        push_empty(ahead, to_fill);
    } else if (kind == SAVED_VEC3) {
        double parts[3];
        for (int i = 0; i < 3; i++) parts[i] = take_float(reader, take_bits(reader, 1));
        push_xyz(L, parts[0], parts[1], parts[2]);
    } else {
        uint64_t id = take_whole(reader);
        expect(reader, kind <= SAVED_REMOVED_ACTOR && id > 0 && id <= INT32_MAX);
        expect(reader, lua_isfunction(L, RESOLVE));
        lua_pushvalue(L, RESOLVE);
        lua_pushinteger(L, (lua_Integer)id);
        lua_call(L, 1, 1);
        if (kind == SAVED_ACTOR) return;
        lua_pushvalue(L, -1);
        push_empty(ahead, to_fill);
        lua_rawset(L, REMOVED);
    }
}

static void fill(Reader *reader) {
    lua_State *L = reader->L;
    int listed = take_count(reader), pairs = take_count(reader);
    for (int i = 1; i <= listed; i++) {
        push_value(reader);
        lua_rawseti(L, -2, i);
    }
    for (int i = 0; i < pairs; i++) {
        push_value(reader);
        expect(reader, lua_rawequal(L, -1, -1)); // NaN is no key
        push_value(reader);
        lua_rawset(L, -3);
    }
}

int save_unpack(lua_State *L) {
    size_t size;
    const unsigned char *bytes = (const unsigned char *)luaL_checklstring(L, BYTES, &size);
    Reader reader = {.L = L, .at = bytes, .end = bytes + size};
    lua_settop(L, RESOLVE);
    for (int list = TEXTS; list <= REMOVED; list++) lua_newtable(L);
    for (int count = take_count(&reader); count > 0; count--) {
        int length = take_count(&reader);
        lua_pushlstring(L, (const char *)reader.at, (size_t)length);
        lua_rawseti(L, TEXTS, (lua_Integer)++reader.texts);
        reader.at += length;
    }
    lua_Integer to_fill = 0;
    Reader ahead = reader;
    skip_objects(&ahead);
    for (int count = take_count(&reader); count > 0; count--) {
        push_object(&reader, &ahead, &to_fill);
        lua_rawseti(L, OBJECTS, (lua_Integer)++reader.objects);
    }
    for (lua_Integer i = 1; i <= to_fill; i++) {
        lua_rawgeti(L, TO_FILL, i);
        fill(&reader);
        lua_pop(L, 1);
    }
    push_listed(&reader, OBJECTS, reader.objects);
    expect(&reader, lua_istable(L, -1) && reader.at == reader.end);
    lua_pushvalue(L, REMOVED);
    return 2;
}
