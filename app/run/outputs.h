// Guards the files that a command line names for writing.
#pragma once

#include "app/run/words.h"
#include "files/host/output.h"

// A recording, a trace and a profile are written as the game runs.
enum { RUNNING_OUTPUTS = 3 };

typedef struct {
    const char *option, *path; // the path is NULL if it was not asked for
    OutputKind kind;
} Output;

// An output that is being written, and where the file that it replaces waits.
typedef struct {
    const char *typed;
    char path[PATH_SIZE], replaced[PATH_SIZE], failed[PATH_SIZE];
    bool had_earlier;
} Claim;

typedef struct {
    Claim items[RUNNING_OUTPUTS];
    int count;
} Claims;

// Refuses an output that would replace another kind of file, an input or another output.
bool outputs_check(const Output *outputs, int count, Words inputs, Error *error);

// Moves the earlier files aside. `outputs_settle` deletes them or, unless the run was `good`, puts
// them back.
bool outputs_set_aside(Claims *claims, const Output outputs[RUNNING_OUTPUTS], Error *error);
// `worth_keeping` is whether a run that was not good has written anything of use.
void outputs_settle(Claims *claims, bool good, bool worth_keeping);
