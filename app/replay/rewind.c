#include "app/replay/rewind.h"

#include "app/replay/recorder.h"
#include "base/hash.h"
#include "base/heap.h"
#include "sim/actor/actor.h"
#include "sim/bodies/bodies.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_TICKS = 10 * 60 * TICK_RATE, FOOTSTEP_TICKS = 12, MOST_FOLLOWED = 64 };
// With the marks and trails, these come to under 256 MB.
#define CHECKPOINT_BUDGET ((size_t)176 << 20)
#define TAPE_BUDGET ((size_t)24 << 20)

void history_free(Game *game) {
    History *history = game->history;
    if (!history) return;
    checkpoints_free(&history->checkpoints);
    array_free(NULL, &history->marks);
    array_free(NULL, &history->trail);
    array_free(NULL, &history->ghosts);
    free(history);
    game->history = NULL;
}

// An arena points into the level's navmeshes and the models' clips, so a checkpoint lasts only as
// long as they do.
static uint64_t footing_of(const World *world) {
    uint64_t revisions = 0;
    for (uint32_t i = 0; i < world->resources->models.count; i++) {
        const Model *model = world->resources->models.items[i].model;
        revisions += model ? model->revision : 0;
    }
    return hash_u64(hash_u64(HASH_START, world_level(world)->serial), revisions);
}

// Up to a change of level, where that can be told without playing.
static int64_t ticks_on(const Tape *tape, size_t at) {
    int64_t ticks = 0;
    for (Record record; tape_read(tape, at, &record); at = record.end) {
        const char *change = record.kind == RECORD_CHANGE ? record_name(&record) : NULL;
        if (ticks && change && strcmp(change, "reload") != 0 && strcmp(change, "console") != 0)
            break;
        ticks += record.kind == RECORD_TICK;
    }
    return ticks;
}

// A script that drives is on the C stack, which no checkpoint holds.
static History *current(Game *game) {
    History *history = game->history;
    if (!history || game->recorder->driven) return NULL;
    if (history->footing == footing_of(game->world)) return history;
    checkpoints_keep(&history->checkpoints, 0);
    if (game->world->tick != history->last) history->ghosts.count = 0;
    history->marks.count = history->trail.count = 0;
    history->footing = footing_of(game->world);
    history->last = history->recorded = game->world->tick;
    if (game->recorder->foreign)
        history->recorded += ticks_on(&game->recorder->tape, game->recorder->cursor);
    history->recorded += ticks_on(&game->recorder->future, game->recorder->future_cursor);
    history->anchor = history->anchor < 0 ? -1 : history->last;
    history->revision++;
    return history;
}

void history_follow(Game *game) {
    current(game);
}

bool history_needs_checkpoint(Game *game) {
    const History *history = current(game);
    return history && (!history->checkpoints.list.count || history->interrupted);
}

void history_interrupt(Game *game) {
    if (game->history) game->history->interrupted = true;
}

static void forget_before(History *history, int64_t tick) {
    uint32_t marks = 0, steps = 0;
    while (marks < history->marks.count && history->marks.items[marks].tick < tick) marks++;
    while (steps < history->trail.count && history->trail.items[steps].tick < tick) steps++;
    history->marks.count -= marks;
    history->trail.count -= steps;
    if (marks)
        memmove(history->marks.items, history->marks.items + marks,
                history->marks.count * sizeof(Mark));
    if (steps)
        memmove(history->trail.items, history->trail.items + steps,
                history->trail.count * sizeof(Footstep));
    history->revision++;
}

static void forget_oldest(History *history, int64_t now, size_t room) {
    Checkpoints *checkpoints = &history->checkpoints;
    while (checkpoints->list.count > 1 &&
           (checkpoints_bytes(checkpoints) + room > CHECKPOINT_BUDGET ||
            checkpoints->list.items[1].tick <= now - KEPT_TICKS)) {
        checkpoints_drop_oldest(checkpoints);
        forget_before(history, checkpoints->list.items[0].tick);
    }
}

static void restore(Game *game, const Checkpoint *checkpoint) {
    checkpoints_restore(&game->history->checkpoints, checkpoint, game->world->arena);
    world_restored(game->world);
    game->recorder->cursor = checkpoint->offset;
}

// After hours of play the tape starts again from a save of the oldest checkpoint. A load is not
// quite the game that was saved, so a report made from it can no longer be verified.
static void shorten_tape(Game *game) {
    Recorder *recorder = game->recorder;
    Checkpoint *list = game->history->checkpoints.list.items;
    uint32_t count = game->history->checkpoints.list.count;
    lua_State *L = game->host.simulation->L;
    Tape *tape = heap_alloc(1, sizeof *tape);
    for (uint32_t i = 0; i < recorder->tape.answers.count; i++) {
        Record record, latest;
        tape_read(&recorder->tape, recorder->tape.answers.items[i].offset, &record);
        const char *key = record_name(&record);
        if (tape_recall(&recorder->tape, key, list->offset, &latest))
            playback_note(tape, key, latest.body, latest.size);
    }
    restore(game, list);
    tape_add(tape, RECORD_UNSURE, NULL, NULL, 0);
    lua_pushboolean(L, true);
    if (script_call(game->host.simulation, "encode", 1, 1, &(Error){0}))
        tape_add(tape, RECORD_CHANGE, "load", lua_tostring(L, -1), lua_rawlen(L, -1));
    for (uint32_t i = 0; i < count; i++) {
        size_t from = list[i].offset;
        list[i].offset = tape->bytes.count;
        tape_copy(tape, &recorder->tape, from, i + 1 < count ? list[i + 1].offset : SIZE_MAX,
                  "ACDPSTX");
    }
    tape_free(&recorder->tape);
    recorder->tape = *tape;
    free(tape);
    restore(game, &list[count - 1]);
}

void history_checkpoint(Game *game) {
    History *history = current(game);
    if (!history) return;
    Checkpoints *checkpoints = &history->checkpoints;
    const Recorder *recorder = game->recorder;
    uint32_t count = checkpoints->list.count;
    history->interrupted = false;
    if (count && checkpoints->list.items[count - 1].offset >= recorder->cursor) return;
    // Dropping one waits for the newest to be finished, so room is made first, and seldom after.
    forget_oldest(history, game->world->tick, checkpoints->copy_size * 5 / 4);
    checkpoints_take(checkpoints, game->world->arena, game->world->tick, recorder->cursor);
    forget_oldest(history, game->world->tick - REBUILD_TICKS, 0);
    if (checkpoints->list.items[0].offset > TAPE_BUDGET && !recorder->file && !game->options.replay)
        shorten_tape(game);
}

bool history_is_new(const Game *game) {
    return game->history && game->world->tick > game->history->last;
}

static void leave_footsteps(History *history, const World *world) {
    for (uint32_t i = 0, followed = 0; i < world->order.count && followed < MOST_FOLLOWED; i++) {
        const Actor *actor = actor_at(world, world->order.items[i]);
        if (!actor->alive || actor->traits.health == 0) continue;
        array_push(NULL, &history->trail, (Footstep){world->tick, actor->id, actor->pose.position});
        followed++;
    }
}

void history_after_tick(Game *game) {
    History *history = current(game);
    if (!history || !history_is_new(game)) return;
    history->last = game->world->tick;
    if (history->last % FOOTSTEP_TICKS == 0) leave_footsteps(history, game->world);
    if (history->last % REBUILD_TICKS == 0) history_checkpoint(game);
}

void history_branch(Game *game, size_t offset) {
    History *history = current(game);
    if (!history) return;
    int64_t tick = game->world->tick;
    uint32_t kept = history->checkpoints.list.count, steps = history->trail.count;
    while (kept && history->checkpoints.list.items[kept - 1].offset > offset) kept--;
    checkpoints_keep(&history->checkpoints, kept);
    while (history->marks.count && history->marks.items[history->marks.count - 1].tick > tick)
        history->marks.count--;
    while (steps && history->trail.items[steps - 1].tick > tick) steps--;
    // A second try that was not played out leaves the first run as the one to compare with.
    if (history->last >= history->recorded || !history->ghosts.count) {
        history->ghosts.count = 0;
        for (uint32_t i = steps; i < history->trail.count; i++)
            array_push(NULL, &history->ghosts, history->trail.items[i]);
    }
    history->trail.count = steps;
    if (history->last > history->recorded) history->recorded = history->last;
    history->last = tick;
    history->revision++;
}

int64_t history_first(const Game *game) {
    const History *history = game->history;
    bool any = history && history->checkpoints.list.count && !game->recorder->driven &&
               history->footing == footing_of(game->world);
    return any ? history->checkpoints.list.items[0].tick : game->world->tick;
}

bool history_has_input(const Game *game) {
    const Recorder *recorder = game->recorder;
    return recorder &&
           (recorder_behind(recorder) || recorder->future_cursor < recorder->future.bytes.count);
}

void history_seek(Game *game, int64_t tick) {
    History *history = current(game);
    if (!history || !history->checkpoints.list.count) return;
    const Checkpoint *checkpoint =
        &history->checkpoints.list.items[history->checkpoints.list.count - 1];
    while (checkpoint > history->checkpoints.list.items && checkpoint->tick > tick) checkpoint--;
    int64_t now = game->world->tick;
    if (tick < now || checkpoint->tick > now) restore(game, checkpoint);
    game->recorder->ticks += game->world->tick - now;
    bool was_muted = game->host.muted;
    game->host.muted = true;
    game->host.rerunning = true;
    for (uint64_t footing = history->footing;
         game->world->tick < tick && history_has_input(game) && history->footing == footing;) {
        game->host.rerunning = game->world->tick < history->last;
        recorder_tick(game);
    }
    game->host.rerunning = false;
    game->host.muted = was_muted;
}

void history_take_over(Game *game) {
    Recorder *recorder = game->recorder;
    if (!current(game)) return;
    if (game->world->tick == game->history->last && !recorder->foreign) recorder_play_changes(game);
    bool reloaded_since = recorder_branch(game);
    tape_free(&recorder->future);
    recorder->future_cursor = 0;
    recorder->from = game->history->anchor = -1;
    recorder->taken_over = true;
    game->history->recorded = game->history->last;
    if (recorder->foreign ? playback_leave(game) : reloaded_since) {
        game_reload(game, &(Error){0}); // it shows its own error
    }
}

size_t history_bytes(const Game *game) {
    const History *history = game->history;
    if (!history) return 0;
    return checkpoints_bytes(&history->checkpoints) + game->recorder->tape.bytes.capacity +
           game->recorder->future.bytes.capacity + history->marks.capacity * sizeof(Mark) +
           (history->trail.capacity + history->ghosts.capacity) * sizeof(Footstep);
}
