#include "app/run/run.h"

#include "base/log.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int run_flush(int status) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    log_line("aggro: cannot write to standard output: %s",
             errno ? strerror(errno) : "some of it was lost; is the disk full?");
    clearerr(stdout);
    return STATUS_FAILED;
}

int run_conclude(Run *run, int status) {
    status = run_flush(run->unwritten ? STATUS_FAILED : status);
    bool whole = run->ticked && !run->unwritten;
    outputs_settle(&run->claims, status == STATUS_GOOD || (run->judges && whole), run->ticked);
    return status;
}
