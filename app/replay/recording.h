// Moves a game on by what is new, and adds that to its tape. `rewind` may be NULL.
#pragma once

#include "app/replay/rewind.h"

// If the cursor is in the past, what came after it becomes the future. Returns whether that has
// dropped a reload.
bool recording_branch(Recorder *recorder, Rewind *rewind);

// Only adds the record, for a change that the caller makes; and not even that within a driver.
// Returns what to give to `recording_void` if the change is refused.
size_t recording_add_change(Recorder *recorder, Rewind *rewind, const Change *change);
void recording_void(Recorder *recorder, size_t offset);

bool recording_change(Recorder *recorder, Rewind *rewind, const Change *change, Error *error);
// Its input is the future's, while there is one.
void recording_tick(Recorder *recorder, Rewind *rewind);
