#include "app/replay/rewind.h"

#include "base/hash.h"
#include "base/heap.h"
#include "sim/actor/actor.h"
#include "sim/bodies/bodies.h"
#include "sim/world.h"

#include <stdlib.h>

enum { KEPT_TICKS = 10 * 60 * TICK_RATE };
// The ticks between two checkpoints: the seconds that they should take, and how many they may be.
#define SHORTEST_STRETCH 0.03
#define LONGEST_STRETCH 0.06
enum { FEWEST_TICKS = 30, MOST_TICKS = 4 * REBUILD_TICKS };
// With the timeline, these come to under 256 MB.
#define CHECKPOINT_BUDGET ((size_t)176 << 20)
#define TAPE_BUDGET ((size_t)24 << 20)

static World *world_in(const Rewind *rewind) {
    return rewind->recorder->game->world;
}

Rewind *rewind_create(Recorder *recorder) {
    return heap_copy(&(Rewind){.recorder = recorder, .timeline = {.anchor = -1}}, sizeof(Rewind));
}

void rewind_destroy(Rewind *rewind) {
    if (!rewind) return;
    checkpoints_free(&rewind->checkpoints);
    timeline_free(&rewind->timeline);
    free(rewind);
}

size_t rewind_bytes(const Rewind *rewind) {
    return checkpoints_bytes(&rewind->checkpoints) + rewind->recorder->tape.bytes.capacity +
           rewind->recorder->future.bytes.capacity + timeline_bytes(&rewind->timeline);
}

bool rewind_is_active(const Rewind *rewind) {
    return rewind && !recorder_is_driven(rewind->recorder);
}

// An arena points into the level's navmeshes and the models' clips, so a checkpoint lasts only as
// long as they do.
static uint64_t assets_revision(const World *world) {
    uint64_t revisions = 0;
    for (uint32_t i = 0; i < world->resources->models.count; i++) {
        const Model *model = world->resources->models.items[i].model;
        revisions += model ? model->revision : 0;
    }
    return hash_u64(hash_u64(HASH_START, world_level(world)->serial), revisions);
}

// Up to a change of level, where that can be told without playing.
static int64_t count_ticks(const Tape *tape, size_t at) {
    int64_t ticks = 0;
    for (Record record; tape_read(tape, at, &record); at = record.end) {
        Change change;
        if (ticks && record_change(record, &change) && !change.keeps_level) break;
        ticks += record.kind == RECORD_TICK;
    }
    return ticks;
}

void rewind_reset_if_assets_changed(Rewind *rewind) {
    if (!rewind_is_active(rewind)) return;
    uint64_t revision = assets_revision(world_in(rewind));
    if (rewind->assets_revision == revision) return;
    rewind->assets_revision = revision;
    checkpoints_keep(&rewind->checkpoints, 0);
    const Recorder *recorder = rewind->recorder;
    int64_t ahead = count_ticks(&recorder->future, recorder->future_cursor);
    if (recorder->state.source == SOURCE_FILE)
        ahead += count_ticks(&recorder->tape, recorder->cursor);
    timeline_restart(&rewind->timeline, world_in(rewind)->tick, ahead);
}

bool rewind_needs_checkpoint(const Rewind *rewind) {
    return rewind_is_active(rewind) && (!rewind->checkpoints.list.count || rewind->unrepeatable);
}

static void forget_oldest(Rewind *rewind, int64_t now, size_t room) {
    Checkpoints *checkpoints = &rewind->checkpoints;
    for (const Checkpoint *next; (next = checkpoints_next_oldest(checkpoints));) {
        bool fits = checkpoints_bytes(checkpoints) + room <= CHECKPOINT_BUDGET;
        if (fits && next->tick > now - KEPT_TICKS) return;
        checkpoints_drop_oldest(checkpoints);
        timeline_forget_before(&rewind->timeline, checkpoints->list.items[0].tick);
    }
}

static void restore(Rewind *rewind, const Checkpoint *checkpoint) {
    checkpoints_restore(&rewind->checkpoints, checkpoint, world_in(rewind)->arena);
    world_restored(world_in(rewind), (PhysicsJournal){checkpoint->extra, checkpoint->extra_size});
    rewind->recorder->cursor = checkpoint->offset;
}

// The latest for each key that comes before `horizon`.
static void copy_answers(Tape *to, const Tape *from, size_t horizon) {
    for (uint32_t i = 0; i < from->answers.count; i++) {
        Record record, latest;
        tape_read(from, from->answers.items[i].offset, &record);
        const char *key = record_name(&record);
        if (tape_recall(from, key, horizon, &latest))
            note_answer(to, key, latest.body, latest.size);
    }
}

// Only a live world can be saved, so this visits the oldest checkpoint. It comes back by the
// newest, which must be of this very tick.
static void add_load_of_oldest(Rewind *rewind, Tape *tape) {
    Script *simulation = rewind->recorder->game->host.simulation;
    const Checkpoint *list = rewind->checkpoints.list.items;
    restore(rewind, &list[0]);
    lua_pushboolean(simulation->L, true);
    if (script_call(simulation, "encode", 1, 1, &(Error){0})) {
        size_t size;
        const char *save = lua_tolstring(simulation->L, -1, &size);
        Change load = change_of_kind(CHANGE_LOAD, save, size);
        tape_add(tape, RECORD_CHANGE, load.name, load.argument, load.size);
    }
    restore(rewind, &list[rewind->checkpoints.list.count - 1]);
}

// After hours of play the tape starts again from a save of the oldest checkpoint. A load is not
// quite the game that was saved, so a report made from it can no longer be verified.
static void shorten_tape(Rewind *rewind) {
    static const char KEPT[] = {RECORD_ANSWER, RECORD_CHANGE, RECORD_DIGEST, RECORD_STOP,
                                RECORD_SETTLE, RECORD_TICK,   RECORD_VOID,   0};
    Recorder *recorder = rewind->recorder;
    Checkpoint *list = rewind->checkpoints.list.items;
    uint32_t count = rewind->checkpoints.list.count;
    Tape *shorter = heap_alloc(1, sizeof *shorter);
    copy_answers(shorter, &recorder->tape, list[0].offset);
    tape_add(shorter, RECORD_UNSURE, NULL, NULL, 0);
    add_load_of_oldest(rewind, shorter);
    for (uint32_t i = 0; i < count; i++) {
        size_t from = list[i].offset, to = i + 1 < count ? list[i + 1].offset : SIZE_MAX;
        list[i].offset = shorter->bytes.count;
        tape_copy(shorter, &recorder->tape, from, to, KEPT);
    }
    tape_free(&recorder->tape);
    recorder->tape = *shorter;
    recorder->cursor = list[count - 1].offset;
    free(shorter);
}

static int64_t ticks_since_checkpoint(const Checkpoints *checkpoints, const World *world) {
    uint32_t count = checkpoints->list.count;
    return count ? world->tick - checkpoints->list.items[count - 1].tick : INT64_MAX;
}

static void add_checkpoint(Checkpoints *checkpoints, World *world, size_t offset) {
    Checkpoint taken = {.tick = world->tick, .offset = offset};
    PhysicsJournal journal;
    physics_journal(world->resources->physics, &journal);
    taken.extra = journal.size ? heap_copy(journal.calls, journal.size) : NULL;
    taken.extra_size = journal.size;
    if (ticks_since_checkpoint(checkpoints, world) < REBUILD_TICKS) {
        checkpoints_take_partial(checkpoints, world->arena, taken);
    } else {
        checkpoints_take(checkpoints, world->arena, taken);
    }
}

void rewind_take_checkpoint(Rewind *rewind) {
    if (!rewind_is_active(rewind)) return;
    rewind_reset_if_assets_changed(rewind);
    Checkpoints *checkpoints = &rewind->checkpoints;
    const Recorder *recorder = rewind->recorder;
    World *world = world_in(rewind);
    uint32_t count = checkpoints->list.count;
    rewind->unrepeatable = false;
    rewind->stretch_seconds = 0;
    if (count && checkpoints->list.items[count - 1].offset >= recorder->cursor) return;
    // Dropping one waits for the newest to be finished, so room is made first, and seldom after.
    checkpoints_finish(checkpoints);
    forget_oldest(rewind, world->tick, checkpoints->copy_size * 5 / 4);
    add_checkpoint(checkpoints, world, recorder->cursor);
    forget_oldest(rewind, world->tick - REBUILD_TICKS, 0);
    bool has_file = recorder->file.stream || recorder->game->options.replay;
    if (checkpoints->list.items[0].offset > TAPE_BUDGET && !has_file) shorten_tape(rewind);
}

// When checkpoints are taken changes nothing in the game, so it may depend on the clock.
static bool is_checkpoint_due(const Rewind *rewind) {
    const World *world = world_in(rewind);
    int64_t ticks = ticks_since_checkpoint(&rewind->checkpoints, world);
    if (world->tick % REBUILD_TICKS == 0)
        return rewind->stretch_seconds >= SHORTEST_STRETCH || ticks + REBUILD_TICKS > MOST_TICKS;
    return rewind->stretch_seconds >= LONGEST_STRETCH && !rewind->unrepeatable &&
           ticks >= FEWEST_TICKS && checkpoints_are_cheap(&rewind->checkpoints) &&
           world_can_be_copied(world);
}

void rewind_after_tick(Rewind *rewind, double seconds) {
    if (!rewind_is_active(rewind)) return;
    rewind_reset_if_assets_changed(rewind);
    if (!rewind_tick_is_new(rewind)) return;
    timeline_advance(&rewind->timeline, world_in(rewind));
    // One slow tick is more often another program's doing than the game's.
    rewind->stretch_seconds += fmin(seconds, 2 * rewind->tick_seconds);
    rewind->tick_seconds = seconds;
    if (is_checkpoint_due(rewind)) rewind_take_checkpoint(rewind);
}

void rewind_branch(Rewind *rewind) {
    if (!rewind_is_active(rewind)) return;
    rewind_reset_if_assets_changed(rewind);
    const Checkpoint *list = rewind->checkpoints.list.items;
    uint32_t kept = rewind->checkpoints.list.count;
    while (kept && list[kept - 1].offset > rewind->recorder->cursor) kept--;
    checkpoints_keep(&rewind->checkpoints, kept);
    timeline_branch(&rewind->timeline, world_in(rewind)->tick);
}

bool rewind_tick_is_new(const Rewind *rewind) {
    return world_in(rewind)->tick > rewind->timeline.last;
}

int64_t rewind_first_tick(const Rewind *rewind) {
    const World *world = world_in(rewind);
    bool any = rewind->checkpoints.list.count && rewind->assets_revision == assets_revision(world);
    return any ? rewind->checkpoints.list.items[0].tick : world->tick;
}

void rewind_approach(Rewind *rewind, int64_t tick) {
    const Checkpoint *oldest = rewind->checkpoints.list.items;
    const Checkpoint *checkpoint = &oldest[rewind->checkpoints.list.count - 1];
    while (checkpoint > oldest && checkpoint->tick > tick) checkpoint--;
    int64_t now = world_in(rewind)->tick;
    if (tick < now || checkpoint->tick > now) restore(rewind, checkpoint);
    rewind->recorder->ticks += world_in(rewind)->tick - now;
}
