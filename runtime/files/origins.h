// The files that something was made from, so that it is made again only when one has changed.
#pragma once

#include "files/files.h"

typedef struct {
    char *path;
    uint64_t hash;  // of its bytes, or 0 if it was not there
    uint64_t stamp; // while this stays the same and is not 0, so do the bytes
} Origin;

// A zeroed list is empty.
typedef ARRAY(Origin) Origins;

// From now on, each file that this thread reads or misses is noted in `origins`, or nowhere if that
// is NULL. Returns the list that was being filled.
Origins *origins_follow(Origins *origins);
// For files.c. `bytes` is NULL for a missing file.
void origins_note(const char *path, const Bytes *bytes);

// As `Origin.hash` would be now.
uint64_t origins_hash(const char *path);
bool origins_changed(Origins *origins);
void origins_free(Origins *origins);

// Changes whenever the host's file does. It is 0 if the file is missing, or so new that it could
// change again with the same time on it.
uint64_t host_stamp(const char *host_path);
