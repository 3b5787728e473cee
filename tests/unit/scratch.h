// A folder for one test's files.
#pragma once

#include "files/files.h"
#include "tests/unit/unit.h"

typedef struct {
    char folder[64];
    NameList paths;
} Scratch;

Scratch scratch_begin(void);
void scratch_end(Scratch *scratch);

// The path lasts until `scratch_end`.
const char *scratch_path(Scratch *scratch, const char *name);
void scratch_write(Scratch *scratch, const char *name, const char *text);
