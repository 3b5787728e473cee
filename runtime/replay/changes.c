// For each line that differs: the number of lines skipped, a mask of its words, and those words.
// A word is 4 bytes, as most of what changes is floats.
#include "replay/changes.h"

#include "base/heap.h"

#include <string.h>

typedef uint32_t Word;
enum { WORDS = CHANGES_LINE / sizeof(Word), LONGEST_ENTRY = CHANGES_LINE + 16, MORE = 128 };

static bool is_same(const char *a, const char *b) {
    uint64_t differing = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < CHANGES_LINE; at += sizeof differing) {
        uint64_t ours, theirs;
        memcpy(&ours, a + at, sizeof ours);
        memcpy(&theirs, b + at, sizeof theirs);
        differing |= ours ^ theirs;
    }
    return !differing;
}

static void add_line(Changes *changes, size_t skipped, const char *old, const char *now) {
    array_reserve(NULL, changes, (size_t)changes->count + LONGEST_ENTRY);
    unsigned char *to = changes->items + changes->count;
    for (; skipped >= MORE; skipped /= MORE) *to++ = (unsigned char)(skipped % MORE + MORE);
    *to++ = (unsigned char)skipped;
    unsigned char *mask_at = to;
    uint16_t mask = 0;
    to += sizeof mask;
    for (size_t i = 0; i < WORDS; i++) {
        size_t at = i * sizeof(Word);
        unsigned differs = !old || memcmp(old + at, now + at, sizeof(Word)) != 0;
        memcpy(to, now + at, sizeof(Word));
        to += differs * sizeof(Word);
        mask |= (uint16_t)(differs << i);
    }
    memcpy(mask_at, &mask, sizeof mask);
    changes->count = (uint32_t)(to - changes->items);
}

Changes changes_follow(char *copy, size_t known, const char *now, size_t size) {
    Changes changes = {0};
    for (size_t at = 0, next = 0; at < size; at += CHANGES_LINE) {
        if (at < known && is_same(copy + at, now + at)) continue;
        add_line(&changes, (at - next) / CHANGES_LINE, at < known ? copy + at : NULL, now + at);
        memcpy(copy + at, now + at, CHANGES_LINE);
        next = at + CHANGES_LINE;
    }
    if (changes.count) changes.items = heap_resize(changes.items, changes.count);
    changes.capacity = changes.count;
    return changes;
}

void changes_apply(const Changes *changes, char *memory) {
    for (size_t at = 0; at < changes->count; memory += CHANGES_LINE) {
        size_t unit = CHANGES_LINE;
        for (; changes->items[at] >= MORE; unit *= MORE)
            memory += (size_t)(changes->items[at++] - MORE) * unit;
        memory += changes->items[at++] * unit;
        uint16_t mask;
        memcpy(&mask, changes->items + at, sizeof mask);
        at += sizeof mask;
        for (unsigned left = mask; left; left &= left - 1, at += sizeof(Word))
            memcpy(memory + (size_t)__builtin_ctz(left) * sizeof(Word), changes->items + at,
                   sizeof(Word));
    }
}
