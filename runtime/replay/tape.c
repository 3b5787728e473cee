#include "replay/tape.h"

#include "base/hash.h"

#include <string.h>

enum { HEAD_SIZE = 5 };

void tape_free(Tape *tape) {
    array_free(NULL, &tape->bytes);
    array_free(NULL, &tape->answers);
    memset(tape, 0, sizeof *tape);
}

static uint64_t key_of(const char *name) {
    return hash_bytes(HASH_START, name, strlen(name));
}

static void append(Tape *tape, const void *bytes, size_t size) {
    uint32_t at = tape->bytes.count;
    array_resize(NULL, &tape->bytes, at + size);
    if (size) memcpy(tape->bytes.items + at, bytes, size);
}

static void write_head(char head[HEAD_SIZE], RecordKind kind, size_t size) {
    head[0] = (char)kind;
    for (int i = 1; i < HEAD_SIZE; i++, size >>= 8) head[i] = (char)(size & 0xff);
}

void tape_add(Tape *tape, RecordKind kind, const char *name, const void *body, size_t size) {
    size_t offset = tape->bytes.count, name_size = name ? strlen(name) + 1 : 0;
    char head[HEAD_SIZE];
    write_head(head, kind, name_size + size);
    append(tape, head, sizeof head);
    append(tape, name, name_size);
    append(tape, body, size);
    if (kind != RECORD_ANSWER || !name) return;
    uint32_t *bucket = &tape->buckets[key_of(name) % TAPE_BUCKETS];
    array_push(NULL, &tape->answers, (TapeAnswer){key_of(name), offset, *bucket});
    *bucket = tape->answers.count;
}

bool record_read(const char *bytes, size_t size, size_t offset, Record *record) {
    if (size - offset < HEAD_SIZE) return false;
    size_t length = 0;
    for (int i = HEAD_SIZE - 1; i > 0; i--) length = length << 8 | (unsigned char)bytes[offset + i];
    if (length > size - offset - HEAD_SIZE) return false;
    *record = (Record){(unsigned char)bytes[offset], bytes + offset + HEAD_SIZE, length,
                       offset + HEAD_SIZE + length};
    return true;
}

bool tape_read(const Tape *tape, size_t offset, Record *record) {
    return record_read(tape->bytes.items, tape->bytes.count, offset, record);
}

const char *record_name(Record *record) {
    const char *name = record->body, *end = memchr(name, '\0', record->size);
    if (!end) return NULL;
    record->size -= (size_t)(end + 1 - name);
    record->body = end + 1;
    return name;
}

static void add_record(Tape *tape, Record record) {
    const char *name = record.kind == RECORD_ANSWER ? record_name(&record) : NULL;
    tape_add(tape, record.kind, name, record.body, record.size);
}

static bool is_among(RecordKind kind, const char *kinds) {
    return kind && strchr(kinds, (int)kind);
}

void tape_copy(Tape *tape, const Tape *other, size_t from, size_t to, const char *kinds) {
    for (Record record; from < to && tape_read(other, from, &record); from = record.end) {
        if (is_among(record.kind, kinds)) add_record(tape, record);
    }
}

void tape_cut(Tape *tape, size_t offset) {
    while (tape->answers.count && tape->answers.items[tape->answers.count - 1].offset >= offset) {
        const TapeAnswer *last = &tape->answers.items[--tape->answers.count];
        tape->buckets[last->key % TAPE_BUCKETS] = last->earlier;
    }
    tape->bytes.count = (uint32_t)offset;
}

size_t tape_next(const Tape *tape, size_t offset) {
    Record record;
    while (tape_read(tape, offset, &record) && !is_among(record.kind, "CDOPSTUX"))
        offset = record.end;
    return offset;
}

bool tape_recall(const Tape *tape, const char *key, size_t horizon, Record *answer) {
    uint64_t hash = key_of(key);
    for (uint32_t at = tape->buckets[hash % TAPE_BUCKETS]; at;
         at = tape->answers.items[at - 1].earlier) {
        const TapeAnswer *known = &tape->answers.items[at - 1];
        if (known->key == hash && known->offset < horizon && tape_read(tape, known->offset, answer))
            return record_name(answer) != NULL;
    }
    return false;
}

bool answer_is_document(const char *key) {
    return strncmp(key, "asset ", strlen("asset ")) != 0 && strcmp(key, SHOW_FROM) != 0;
}

void tape_ending(const char *records, size_t size, char ending[TAPE_ENDING_SIZE]) {
    uint64_t checksum = hash_bytes(HASH_START, records, size);
    write_head(ending, RECORD_END, sizeof checksum);
    memcpy(ending + HEAD_SIZE, &checksum, sizeof checksum);
}

bool tape_parse(Tape *tape, const char *name, const char *bytes, size_t size, bool *whole,
                Error *error) {
    size_t at = strlen(TAPE_MAGIC), before_version = at - strlen("1\n");
    if (size < at || memcmp(bytes, TAPE_MAGIC, before_version) != 0)
        return error_set(error, "%s is not a recording", name);
    tape->version = bytes[before_version] - '0';
    if (tape->version < 1 || bytes[before_version] > TAPE_MAGIC[before_version] ||
        bytes[at - 1] != '\n')
        return error_set(error, "%s is in a format too new for this Aggro", name);
    Record record;
    for (; record_read(bytes, size, at, &record) && record.kind != RECORD_END; at = record.end)
        add_record(tape, record);
    char ending[TAPE_ENDING_SIZE];
    tape_ending(tape->bytes.items, tape->bytes.count, ending);
    *whole = size - at == sizeof ending && memcmp(bytes + at, ending, sizeof ending) == 0;
    bool ended =
        size >= at + sizeof ending &&
        (bytes[at] == RECORD_END || memcmp(bytes + size - sizeof ending, ending, HEAD_SIZE) == 0);
    return *whole || !ended || error_set(error, "%s has been altered: its checksum is wrong", name);
}
