#include "replay/checkpoints.h"

#include "base/heap.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = 256, BLOCK_SIZE = WORDS * 8, MASKS = WORDS / 64, MOST_CHANGED = WORDS * 5 / 8 };
enum { MOST_PARTIAL = 12 }; // in a row
#define LARGEST_COPY ((size_t)48 << 20)

// All the words of a piece of the arena, or only those that differ from a whole block's. A
// full collection changes a word in every object, so most blocks change a little.
typedef struct SharedBlock {
    struct SharedBlock *whole;
    uint32_t users, count;
    uint64_t changed[MASKS];
    uint64_t words[];
} SharedBlock;

// Turns the bytes of an arena into the blocks of the newest checkpoint.
typedef struct Packing {
    const char *bytes;
    Checkpoint before, taken;
    size_t added;
    pthread_t thread;
} Packing;

static size_t blocks_in(size_t size) {
    return (size + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

static size_t size_of(uint32_t count) {
    return sizeof(SharedBlock) + count * sizeof(uint64_t);
}

static SharedBlock *share(SharedBlock *block) {
    if (block) block->users++;
    return block;
}

static SharedBlock *store(Packing *packing, const uint64_t *words, SharedBlock *before) {
    SharedBlock head = {.whole = before && before->whole ? before->whole : before, .users = 1};
    if (before && memcmp(head.whole->words, words, BLOCK_SIZE) == 0) return share(head.whole);
    uint64_t differing[WORDS];
    for (int i = 0; before && i < WORDS; i++) {
        uint64_t differs = words[i] != head.whole->words[i];
        differing[head.count] = words[i];
        head.count += (uint32_t)differs;
        head.changed[i / 64] |= differs << i % 64;
    }
    if (before && before->whole &&
        memcmp(before->changed, head.changed, sizeof head.changed) == 0 &&
        memcmp(before->words, differing, head.count * sizeof *differing) == 0)
        return share(before);
    if (!before || head.count > MOST_CHANGED) head = (SharedBlock){.users = 1, .count = WORDS};
    SharedBlock *block = heap_resize(NULL, size_of(head.count));
    *block = head;
    memcpy(block->words, share(head.whole) ? differing : words, head.count * sizeof *words);
    packing->added += size_of(head.count);
    return block;
}

static void *pack(void *context) {
    Packing *packing = context;
    for (size_t i = 0; i < blocks_in(packing->taken.size); i++) {
        uint64_t words[WORDS];
        memcpy(words, packing->bytes + i * BLOCK_SIZE, BLOCK_SIZE);
        packing->taken.blocks[i] = store(
            packing, words, i < blocks_in(packing->before.size) ? packing->before.blocks[i] : NULL);
    }
    return NULL;
}

void checkpoints_finish(Checkpoints *checkpoints) {
    if (!checkpoints->packing) return;
    pthread_join(checkpoints->packing->thread, NULL);
    checkpoints->bytes += checkpoints->packing->added;
    free(checkpoints->packing);
    checkpoints->packing = NULL;
}

static void grow_copy(Checkpoints *checkpoints, size_t size) {
    if (size <= checkpoints->copy_size) return;
    checkpoints->copy = heap_resize(checkpoints->copy, size);
    checkpoints->copy_size = size;
}

// Fails, and keeps no copy, if the arena is too large to hold twice.
static bool pack_later(Checkpoints *checkpoints, Packing packing) {
    size_t size = blocks_in(packing.taken.size) * BLOCK_SIZE;
    if (size > LARGEST_COPY) {
        free(checkpoints->copy);
        checkpoints->copy = NULL;
        checkpoints->copy_size = 0;
        return false;
    }
    grow_copy(checkpoints, size);
    packing.bytes = memcpy(checkpoints->copy, packing.bytes, size);
    Packing *started = heap_copy(&packing, sizeof packing);
    if (pthread_create(&started->thread, NULL, pack, started) == 0) {
        checkpoints->packing = started;
        return true;
    }
    free(started);
    return false;
}

static const Checkpoint *newest(const Checkpoints *checkpoints) {
    return &checkpoints->list.items[checkpoints->list.count - 1];
}

// The full one that it is, or builds on.
static const Checkpoint *base_of(const Checkpoint *checkpoint) {
    while (!checkpoint->blocks) checkpoint--;
    return checkpoint;
}

// An arena has a block's worth of room past its last byte in use.
void checkpoints_take(Checkpoints *checkpoints, Arena *arena, Checkpoint taken) {
    checkpoints_finish(checkpoints);
    taken.size = arena_expose(arena, 0);
    size_t count = blocks_in(taken.size);
    taken.blocks = heap_alloc(count, sizeof(SharedBlock *));
    Packing packing = {
        .bytes = (const char *)arena,
        .before = checkpoints->list.count ? *base_of(newest(checkpoints)) : (Checkpoint){0},
        .taken = taken,
    };
    if (!pack_later(checkpoints, packing)) pack(&packing);
    checkpoints->bytes += count * sizeof(SharedBlock *) + packing.added + taken.extra_size;
    checkpoints->copy_is_newest = checkpoints->copy != NULL;
    arena_conceal(arena);
    array_push(NULL, &checkpoints->list, taken);
}

bool checkpoints_are_cheap(const Checkpoints *checkpoints) {
    return checkpoints->copy != NULL;
}

void checkpoints_take_partial(Checkpoints *checkpoints, Arena *arena, Checkpoint taken) {
    if (!checkpoints->copy_is_newest || newest(checkpoints)->size > LARGEST_COPY ||
        newest(checkpoints) - base_of(newest(checkpoints)) == MOST_PARTIAL) {
        checkpoints_take(checkpoints, arena, taken);
        return;
    }
    checkpoints_finish(checkpoints);
    taken.size = arena_expose(arena, 0);
    size_t size = blocks_in(taken.size) * BLOCK_SIZE,
           known = blocks_in(newest(checkpoints)->size) * BLOCK_SIZE;
    grow_copy(checkpoints, size);
    taken.changes = changes_follow(checkpoints->copy, known, (const char *)arena, size);
    arena_conceal(arena);
    checkpoints->bytes += taken.changes.count + taken.extra_size;
    array_push(NULL, &checkpoints->list, taken);
}

size_t checkpoints_bytes(const Checkpoints *checkpoints) {
    return checkpoints->bytes + checkpoints->copy_size * (checkpoints->packing ? 2 : 1);
}

static void restore_full(const Checkpoint *checkpoint, Arena *arena) {
    arena_expose(arena, checkpoint->size);
    for (size_t i = 0; i < blocks_in(checkpoint->size); i++) {
        const SharedBlock *block = checkpoint->blocks[i];
        const uint64_t *next = block->words;
        char *bytes = (char *)arena + i * BLOCK_SIZE;
        memcpy(bytes, (block->whole ? block->whole : block)->words, BLOCK_SIZE);
        for (size_t k = 0; k < MASKS; k++) {
            for (uint64_t mask = block->changed[k]; mask; mask &= mask - 1)
                memcpy(bytes + (64 * k + (size_t)__builtin_ctzll(mask)) * sizeof *next, next++,
                       sizeof *next);
        }
    }
}

void checkpoints_restore(Checkpoints *checkpoints, const Checkpoint *checkpoint, Arena *arena) {
    checkpoints_finish(checkpoints);
    const Checkpoint *step = base_of(checkpoint);
    restore_full(step, arena);
    while (step++ != checkpoint) {
        arena_expose(arena, step->size);
        changes_apply(&step->changes, (char *)arena);
    }
    arena_conceal(arena);
}

static void release(Checkpoints *checkpoints, const Checkpoint *checkpoint) {
    checkpoints_finish(checkpoints);
    checkpoints->bytes -= checkpoint->changes.count + checkpoint->extra_size;
    free(checkpoint->changes.items);
    free(checkpoint->extra);
    for (size_t i = 0; checkpoint->blocks && i < blocks_in(checkpoint->size); i++) {
        checkpoints->bytes -= sizeof(SharedBlock *);
        for (SharedBlock *block = checkpoint->blocks[i], *whole; block && !--block->users;
             block = whole) {
            whole = block->whole;
            checkpoints->bytes -= size_of(block->count);
            free(block);
        }
    }
    free(checkpoint->blocks);
}

const Checkpoint *checkpoints_next_oldest(const Checkpoints *checkpoints) {
    for (uint32_t i = 1; i < checkpoints->list.count; i++) {
        if (checkpoints->list.items[i].blocks) return &checkpoints->list.items[i];
    }
    return NULL;
}

void checkpoints_drop_oldest(Checkpoints *checkpoints) {
    Checkpoint *list = checkpoints->list.items;
    uint32_t dropped = (uint32_t)(checkpoints_next_oldest(checkpoints) - list);
    for (uint32_t i = 0; i < dropped; i++) release(checkpoints, &list[i]);
    checkpoints->list.count -= dropped;
    memmove(list, list + dropped, checkpoints->list.count * sizeof *list);
}

void checkpoints_keep(Checkpoints *checkpoints, uint32_t count) {
    if (checkpoints->list.count > count) checkpoints->copy_is_newest = false;
    while (checkpoints->list.count > count)
        release(checkpoints, &checkpoints->list.items[--checkpoints->list.count]);
}

void checkpoints_free(Checkpoints *checkpoints) {
    checkpoints_keep(checkpoints, 0);
    array_free(NULL, &checkpoints->list);
    free(checkpoints->copy);
}
