// A digest follows each tick on the tape, so that a replay can tell where it first differs.
#pragma once

#include "app/replay/recorder.h"

// Both are for the tick that has just run.
void digests_add(Recorder *recorder);
void digests_check(Recorder *recorder, Record record);
