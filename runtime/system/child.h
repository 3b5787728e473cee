// Runs another program as a filter. Unlike `forks.h`, it may be used with other threads running.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *output; // with a zero byte after it; release it with `free`, even after a failure
    size_t size;
    int status; // as it exited, or -1 if it did not
    int signal; // that ended it, or 0
} ChildResult;

// `words` is its command line, which starts with its path and ends with NULL. It gets no
// environment, and its standard error is dropped. Fails if it cannot be started. Progress is
// reported during the wait, which lasts as long as the program does. It must read all of its input
// before it writes much.
bool child_run(char *const words[], const void *input, size_t size, ChildResult *result,
               Error *error);
