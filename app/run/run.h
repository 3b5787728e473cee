// One run of a command: what decides its exit status, and whether its outputs are kept.
#pragma once

#include "app/run/outputs.h"

enum { STATUS_GOOD, STATUS_FAILED, STATUS_USAGE };

typedef struct {
    bool judges;    // after any tick, failing is its verdict on the game and no fault of the run
    bool ticked;    // one of its games has
    bool unwritten; // a recording, a trace or a profile is not whole, and that has been said
    Claims claims;
} Run;

// Settles the outputs, and returns the status to end with.
int run_conclude(Run *run, int status);
// Makes a failure of a status if standard output could not all be written.
int run_flush(int status);
