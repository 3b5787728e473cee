// Runs jobs in copies of this process. Each starts from the process as it was at the call, whatever
// ran before it, and can change nothing here. The process must have only one thread.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint32_t count;
    int width; // how many may run at once
    void *context;
    // In a copy. It writes exactly one line, or says why not on standard error and gives false.
    bool (*job)(void *context, uint32_t index, FILE *out);
    // Here, in order of index. The line has its line end. A failure stops the rest.
    bool (*take)(void *context, const char *line, Error *error);
} Forks;

// Stops at the first job that fails or crashes. No copy outlives the call, or this process.
bool forks_run(const Forks *forks, Error *error);
