// Moves a game on by what is on its tape. `rewind` may be NULL.
#pragma once

#include "app/replay/rewind.h"

// Plays the changes that come before the next tick. One that runs a driver plays all its ticks.
void playback_changes(Recorder *recorder, Rewind *rewind);
// Plays up to the end of the next tick.
void playback_tick(Recorder *recorder, Rewind *rewind);
