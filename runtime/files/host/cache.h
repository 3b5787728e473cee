// Results that are slow to compute, kept in the user's cache folder under a hash of their inputs.
// The cache only ever saves time: a missing, damaged or unwritable entry is not an error.
#pragma once

#include "files/files.h"

// A shipped game looks first among what was baked for it.
bool cache_read(uint64_t key, Bytes *bytes);
// Only looks for the entry, which may yet prove damaged.
bool cache_has(uint64_t key);

// Beyond 64 entries, the oldest goes.
void cache_write(uint64_t key, const void *data, size_t size);

// From now on, also puts each entry that is read or written into a folder. NULL ends that, and
// fails if one could not be put there.
bool cache_collect(const char *folder, Error *error);
