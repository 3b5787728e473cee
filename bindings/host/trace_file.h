// The file that `--trace` names. debug/trace.c makes its lines.
#pragma once

#include "base/error.h"

#include <jansson.h>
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
// Takes the object, and writes it as one line. `trace_file_close` says why that failed.
bool trace_file_write(TraceFile *trace, json_t *line);
bool trace_file_close(TraceFile *trace, Error *error);
