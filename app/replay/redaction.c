#include "app/replay/redaction.h"

#include "bindings/save/saves.h"
#include "files/files.h"
#include "files/host/redact.h"
#include "replay/tape.h"

#include <string.h>

#define SAVE_MAGIC "AGGROSAV"

typedef void Change(char *text, size_t size);

// What is done to text that may mention paths; to a word that may be a path from the working
// folder; to one that surely is; and to what a script was told by the system.
typedef struct {
    Change *text, *word, *typed, *outside;
} Changes;

// A bare word may be the name of a state as well as of a folder.
static void redact_word(char *text, size_t size) {
    (memchr(text, '/', size) ? redact_path : redact_text)(text, size);
}

static size_t read_u32(const char *bytes) {
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

static size_t read_count(const char *bytes, size_t size, size_t *at) {
    size_t count = 0;
    for (int shift = 0; *at < size && shift < 32; shift += 7) {
        unsigned char byte = (unsigned char)bytes[(*at)++];
        count |= (size_t)(byte & 127) << shift;
        if (byte < 128) break;
    }
    return count;
}

// A document starts with the list of all its strings.
static void each_string(char *bytes, size_t size, Change *change) {
    size_t at = 0;
    for (size_t count = read_count(bytes, size, &at); count > 0 && at < size; count--) {
        size_t length = read_count(bytes, size, &at);
        if (length > size - at) return;
        change(bytes + at, length);
        at += length;
    }
}

static void change_save(char *bytes, size_t size, Change *change) {
    enum { SUMMARY_SIZE_AT = 12, HEADER_SIZE = 20 };
    uint64_t sum;
    if (size < HEADER_SIZE + sizeof sum) return;
    size -= sizeof sum;
    sum = save_checksum(bytes, size);
    size_t world = HEADER_SIZE + read_u32(bytes + SUMMARY_SIZE_AT);
    if (world > size || memcmp(bytes + size, &sum, sizeof sum) != 0) return;
    each_string(bytes + HEADER_SIZE, world - HEADER_SIZE, change);
    each_string(bytes + world, size - world, change);
    sum = save_checksum(bytes, size);
    memcpy(bytes + size, &sum, sizeof sum);
}

void redact_save(char *bytes, size_t size) {
    change_save(bytes, size, redact_word);
}

static bool is_save(const char *bytes, size_t size) {
    return size >= strlen(SAVE_MAGIC) && memcmp(bytes, SAVE_MAGIC, strlen(SAVE_MAGIC)) == 0;
}

static void redact_outside(char *text, size_t size) {
    bool is_failure = size < PATH_SIZE && memmem(text, size, ": ", 2) && !memchr(text, '\n', size);
    redact_name(text, size);
    (is_save(text, size) ? redact_save : is_failure ? redact_message : redact_text)(text, size);
}

static void undo_outside(char *text, size_t size) {
    if (is_save(text, size)) {
        change_save(text, size, redact_undo);
    } else {
        redact_undo(text, size);
    }
}

static const Changes REDACT = {redact_text, redact_word, redact_path, redact_outside},
                     UNDO = {redact_undo, redact_undo, redact_undo, undo_outside};

static void each_word(char *bytes, size_t size, Change *change) {
    for (size_t at = 0, end = 0; end <= size; end++) {
        if (end < size && bytes[end] && bytes[end] != '\n') continue;
        change(bytes + at, end - at);
        at = end + 1;
    }
}

static void change_answer(char *key, char *value, size_t size, const Changes *changes) {
    char *subject = strchr(key, ' ') ? strchr(key, ' ') + 1 : key;
    bool is_typed = strncmp(key, "absolute ", strlen("absolute ")) == 0;
    (is_typed ? changes->typed : changes->text)(subject, strlen(subject));
    if (!answer_is_document(key)) return;
    Change *change = is_typed ? changes->outside : changes->text;
    each_string(value, size, strcmp(key, "specs") == 0 ? changes->typed : change);
}

static void change_argument(const char *entry, char *argument, size_t size,
                            const Changes *changes) {
    enum { CONSOLE_AIM_SIZE = 24 };
    if (strcmp(entry, "load") == 0) {
        change_save(argument, size, changes->word);
    } else if (strcmp(entry, "console") == 0 && size >= CONSOLE_AIM_SIZE) {
        changes->text(argument + CONSOLE_AIM_SIZE, size - CONSOLE_AIM_SIZE);
    } else {
        each_word(argument, size, changes->word);
    }
}

static void change_records(char *bytes, size_t size, const Changes *changes) {
    Record record;
    for (size_t at = 0; record_read(bytes, size, at, &record); at = record.end) {
        char *start = bytes + (record.body - bytes);
        if (record.kind == RECORD_OUTSIDE || record.kind == RECORD_STOP)
            each_string(start, record.size, changes->outside);
        bool is_change = record.kind == RECORD_CHANGE || record.kind == RECORD_VOID;
        if (!(is_change || record.kind == RECORD_ANSWER) || !record_name(&record)) continue;
        char *rest = bytes + (record.body - bytes);
        if (is_change) change_argument(start, rest, record.size, changes);
        if (!is_change) change_answer(start, rest, record.size, changes);
    }
}

void redact_records(char *bytes, size_t size) {
    change_records(bytes, size, &REDACT);
}

void unredact_records(char *bytes, size_t size) {
    change_records(bytes, size, &UNDO);
}
