// The file that `--trace` names. debug/trace.c writes its lines.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *path;
    FILE *file; // NULL unless a trace is being written
    char *buffer;
    bool cut_short; // a write failed as the game ran, and that has been said
} TraceFile;

// Does nothing if `path` is NULL. Call it before any script runs.
bool trace_file_open(TraceFile *trace, const char *path, int64_t seed, Error *error);
bool trace_file_close(TraceFile *trace, Error *error);
