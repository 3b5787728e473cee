// Files that the user names for Aggro to write. Each kind is known by how it starts, so that a slip
// in a name cannot replace anything else.
#pragma once

#include "files/files.h"

typedef enum {
    OUTPUT_RECORDING,
    OUTPUT_TRACE,
    OUTPUT_PROFILE,
    OUTPUT_JUNIT,
    OUTPUT_FGD,
    OUTPUT_DUEL_PAGE,
    OUTPUT_SAVE,
    OUTPUT_PICTURE,
} OutputKind;

// Whether there is nothing at a host path, or a stream, an empty file or an output of that kind.
// Links are followed.
bool output_may_replace(const char *path, OutputKind kind, Error *error);

// Whether two host paths lead to one file, or would once it was written.
bool output_same_file(const char *a, const char *b);
