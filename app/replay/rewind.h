// Checkpoints along the recorder's tape, from which the level being played can be run again.
#pragma once

#include "app/replay/recorder.h"
#include "app/replay/timeline.h"
#include "replay/checkpoints.h"

typedef struct {
    Recorder *recorder;
    Checkpoints checkpoints;
    uint64_t assets_revision; // of the level and models that the checkpoints point into
    bool unrepeatable;        // a script was stopped in the last tick, so it must not be run again
    double tick_seconds;      // that the last new tick took
    double stretch_seconds;   // that those since the newest checkpoint did
    Timeline timeline;
} Rewind;

Rewind *rewind_create(Recorder *recorder);
void rewind_destroy(Rewind *rewind);
size_t rewind_bytes(const Rewind *rewind);

// False for NULL, and while a driver runs. The functions from here to `rewind_branch` then do
// nothing; otherwise those that change it start with `rewind_reset_if_assets_changed`.
bool rewind_is_active(const Rewind *rewind);
// Drops the whole past if the level or a model has been replaced.
void rewind_reset_if_assets_changed(Rewind *rewind);
bool rewind_needs_checkpoint(const Rewind *rewind);
// The world must be settled, or else `world_can_be_copied`.
void rewind_take_checkpoint(Rewind *rewind);
// `seconds` is how long the tick took.
void rewind_after_tick(Rewind *rewind, double seconds);
// The tape has been cut at the cursor.
void rewind_branch(Rewind *rewind);

// Whether this tick is being run for the first time.
bool rewind_tick_is_new(const Rewind *rewind);
// The earliest tick that can be reached.
int64_t rewind_first_tick(const Rewind *rewind);
// Puts back the checkpoint from which `tick` is soonest reached, unless the world is nearer as it
// is. There must be one.
void rewind_approach(Rewind *rewind, int64_t tick);
