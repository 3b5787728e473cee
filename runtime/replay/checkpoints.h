// Copies of a world's arena, oldest first. A full one shares with the full one before it whatever
// did not change between them. Finding that out takes ten times as long as copying, so a thread
// does it from a plain copy while the game goes on. A partial one holds only the changes since the
// checkpoint before it: it is far smaller, but needs all those back to a full one.
#pragma once

#include "replay/changes.h"

typedef struct {
    int64_t tick;
    size_t offset; // in the recording, of what came next
    void *extra;   // on the heap: what the world keeps outside its arena
    size_t extra_size;
    size_t size;                 // of the arena
    struct SharedBlock **blocks; // NULL for a partial one
    Changes changes;
} Checkpoint;

// A zeroed list is empty.
typedef struct {
    ARRAY(Checkpoint) list;
    size_t bytes; // of all that is finished
    char *copy;
    size_t copy_size;
    bool copy_is_newest;
    struct Packing *packing; // that thread, until something has waited for it
} Checkpoints;

// Of `taken`, the caller sets the first four fields. The list then owns its `extra`.
void checkpoints_take(Checkpoints *checkpoints, Arena *arena, Checkpoint taken);
// The same, but it is full only if there are many partial ones in a row, or no plain copy.
void checkpoints_take_partial(Checkpoints *checkpoints, Arena *arena, Checkpoint taken);
// Whether the arena was, at the last, small enough for a plain copy to be kept.
bool checkpoints_are_cheap(const Checkpoints *checkpoints);

void checkpoints_restore(Checkpoints *checkpoints, const Checkpoint *checkpoint, Arena *arena);
// Waits for the thread.
void checkpoints_finish(Checkpoints *checkpoints);
// All that is held, and the most that the thread may yet add.
size_t checkpoints_bytes(const Checkpoints *checkpoints);

// The second full one, or NULL. Dropping the oldest, which needs one, drops all before it.
const Checkpoint *checkpoints_next_oldest(const Checkpoints *checkpoints);
void checkpoints_drop_oldest(Checkpoints *checkpoints);
// Keeps the first `count`.
void checkpoints_keep(Checkpoints *checkpoints, uint32_t count);
void checkpoints_free(Checkpoints *checkpoints);
