// The natives behind kernel/save/saves.lua. docs/contributing/formats.md has the format that they
// read and write.
#pragma once

#include "bindings/vm/arguments.h"

// The first byte of a value, and of an object.
enum {
    SAVED_FALSE,
    SAVED_TRUE,
    SAVED_INTEGER,
    SAVED_DOUBLE,
    SAVED_FLOAT,
    SAVED_STRING,
    SAVED_OBJECT
};
enum { SAVED_TABLE, SAVED_VEC3, SAVED_ACTOR, SAVED_REMOVED_ACTOR };

// 64-bit FNV-1a, which the format of a save prescribes. All else uses base/hash.h.
uint64_t save_checksum(const char *bytes, size_t size);

// pack(table, lenient, describe, extend) gives the bytes, or nothing if it holds what is not plain
// data. describe(actor) gives the fields to keep for one that has been removed, which are packed
// leniently. extend(is_packed, read_only) is given a test for the tables that were found, good only
// during the call, and those that are read-only, as keys. It may add fields to the outermost.
int save_pack(lua_State *L);
// unpack(bytes, resolve) gives the table, and those fields by actor. resolve(id) gives a handle;
// without it, there must be no actor.
int save_unpack(lua_State *L);

// body(actor) and world() give tables of named fields. set_body(actor, fields) and
// set_world(fields) take any table at all, and give the name of a model, clip or socket that is no
// longer there.
int save_body(lua_State *L);
int save_set_body(lua_State *L);
int save_world(lua_State *L);
int save_set_world(lua_State *L);

// Each field is named once, for both directions. The table is on top of the stack. A field that is
// zero is not written; one that is missing or of the wrong kind reads as zero; and a number is
// brought within its range. So loading cannot fail half-way.
typedef struct {
    lua_State *L;
    bool loading;
    char lost[256];
} Fields;

void visit_flag(Fields *fields, const char *name, bool *value);
void visit_double(Fields *fields, const char *name, double *value, double low, double high);
void visit_float(Fields *fields, const char *name, float *value, float low, float high);
int64_t visit_whole(Fields *fields, const char *name, int64_t value, int64_t low, int64_t high);
// `choices` ends with NULL.
int visit_choice(Fields *fields, const char *name, int value, const char *const *choices);
// What it gives while loading lasts as long as the table.
const char *visit_text(Fields *fields, const char *name, const char *value);
void visit_vec3(Fields *fields, const char *name, Vec3 *value, float reach);
void visit_actor(Fields *fields, const char *name, ActorRef *value);
void visit_model(Fields *fields, const char *name, const Model **value);

// These put an inner table on top, until `fields_leave`. While saving, `present` says whether to.
bool fields_enter(Fields *fields, const char *name, bool present);
bool fields_enter_item(Fields *fields, uint32_t index, uint32_t count);
void fields_leave(Fields *fields);

void fields_lose(Fields *fields, const char *kind, const char *name);
// Pushes what was lost, if anything, and gives how many values that is.
int fields_give_lost(Fields *fields);

#define LATEST_TICK (INT64_C(1) << 52)

void open_saves(lua_State *L);
