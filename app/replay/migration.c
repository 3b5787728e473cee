// Version 1 wrote Lua values in a format of its own, and did not name a command in its changes.
// docs/contributing/formats.md has both versions.
#include "app/replay/migration.h"

#include "base/heap.h"
#include "bindings/save/saves.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 4 }; // version 1 wrote no table inside more tables than this

typedef ARRAY(char) Buffer;

// A value of version 1 is read from `at`, and the parts of a save's document are built from it.
typedef struct {
    const char *at, *end;
    bool damaged;
    Buffer strings, contents;
    uint32_t string_count, table_count;
} Conversion;

static void put(Buffer *buffer, const void *bytes, size_t size) {
    uint32_t at = buffer->count;
    array_resize(NULL, buffer, at + size);
    if (size) memcpy(buffer->items + at, bytes, size);
}

// A tag is below 128, so it is written as a count is.
static void put_count(Buffer *buffer, uint64_t count) {
    for (; count >= 128; count >>= 7) array_push(NULL, buffer, (char)(count | 128));
    array_push(NULL, buffer, (char)count);
}

static uint64_t take_number(Conversion *conversion, size_t size) {
    uint64_t number = 0;
    conversion->damaged |= size > (size_t)(conversion->end - conversion->at);
    if (conversion->damaged) return 0;
    memcpy(&number, conversion->at, size);
    conversion->at += size;
    return number;
}

static void put_string(Conversion *conversion, Buffer *value, const char *text, size_t size) {
    put_count(&conversion->strings, size);
    put(&conversion->strings, text, size);
    put_count(value, SAVED_STRING);
    put_count(value, conversion->string_count++);
}

static void convert_string(Conversion *conversion, Buffer *value) {
    size_t size = take_number(conversion, 4);
    conversion->damaged |= size > (size_t)(conversion->end - conversion->at);
    if (conversion->damaged) return;
    put_string(conversion, value, conversion->at, size);
    conversion->at += size;
}

// Frees `pairs`.
static void put_table(Conversion *conversion, Buffer *value, Buffer *pairs, uint32_t count) {
    put_count(&conversion->contents, 0);
    put_count(&conversion->contents, count);
    put(&conversion->contents, pairs->items, pairs->count);
    array_free(NULL, pairs);
    put_count(value, SAVED_OBJECT);
    put_count(value, conversion->table_count++);
}

// A file or a function becomes `{ object = KIND }`.
static void convert_object(Conversion *conversion, Buffer *value) {
    Buffer pair = {0};
    put_string(conversion, &pair, "object", strlen("object"));
    convert_string(conversion, &pair);
    put_table(conversion, value, &pair, 1);
}

// Adds the next value to `value`. Returns false for nil, which a document cannot hold.
static bool convert(Conversion *conversion, Buffer *value, int depth) {
    uint64_t tag = take_number(conversion, 1);
    if (tag == 'y' || tag == 'n') {
        put_count(value, tag == 'y' ? SAVED_TRUE : SAVED_FALSE);
    } else if (tag == 'i') {
        uint64_t integer = take_number(conversion, 8);
        put_count(value, SAVED_INTEGER);
        put_count(value, integer << 1 ^ (0 - (integer >> 63)));
    } else if (tag == 'f') {
        put_count(value, SAVED_DOUBLE);
        put(value, &(uint64_t){take_number(conversion, 8)}, 8);
    } else if (tag == 's') {
        convert_string(conversion, value);
    } else if (tag == 'o') {
        convert_object(conversion, value);
    } else if (tag == '{' && depth < DEEPEST) {
        Buffer pairs = {0};
        uint32_t kept = 0;
        for (uint64_t left = take_number(conversion, 4); left > 0 && !conversion->damaged; left--) {
            uint32_t start = pairs.count;
            conversion->damaged |= !convert(conversion, &pairs, depth + 1);
            if (convert(conversion, &pairs, depth + 1)) {
                kept++;
            } else {
                pairs.count = start;
            }
        }
        put_table(conversion, value, &pairs, kept);
    } else {
        conversion->damaged |= tag != '-';
        return false;
    }
    return true;
}

static void add_as_document(Tape *tape, const char *key, Record record) {
    Conversion conversion = {.at = record.body, .end = record.body + record.size};
    Buffer outermost = {0}, document = {0};
    convert(&conversion, &outermost, 0);
    if (!conversion.damaged && conversion.table_count) {
        put_count(&document, conversion.string_count);
        put(&document, conversion.strings.items, conversion.strings.count);
        put_count(&document, conversion.table_count);
        for (uint32_t i = 0; i < conversion.table_count; i++) put_count(&document, SAVED_TABLE);
        put(&document, conversion.contents.items, conversion.contents.count);
        put_count(&document, conversion.table_count - 1); // the outermost was finished last
    }
    tape_add(tape, record.kind, key, document.items, document.count);
    array_free(NULL, &conversion.strings);
    array_free(NULL, &conversion.contents);
    array_free(NULL, &outermost);
    array_free(NULL, &document);
}

static const char *new_name_of_change(const char *name) {
    if (strcmp(name, "duel_setup") == 0) return "setup@duel";
    return strcmp(name, "run_specs") == 0 ? "run_specs@test" : name;
}

static void add_migrated(Tape *tape, Record record) {
    bool is_change = record.kind == RECORD_CHANGE || record.kind == RECORD_VOID;
    const char *name = is_change || record.kind == RECORD_ANSWER ? record_name(&record) : NULL;
    if (name && is_change) {
        tape_add(tape, record.kind, new_name_of_change(name), record.body, record.size);
    } else if (record.kind == RECORD_OUTSIDE || (name && answer_is_document(name))) {
        add_as_document(tape, name, record);
    } else {
        tape_add(tape, record.kind, name, record.body, record.size);
    }
}

void migrate_tape(Tape *tape) {
    if (tape->version != 1) return;
    Tape *old = heap_copy(tape, sizeof *tape);
    memset(tape, 0, sizeof *tape);
    Record record;
    for (size_t at = 0; tape_read(old, at, &record); at = record.end) add_migrated(tape, record);
    tape_free(old);
    free(old);
}
