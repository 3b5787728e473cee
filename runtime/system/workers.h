// Spreads independent jobs over threads.
#pragma once

#include <stdint.h>

typedef void WorkerJob(void *context, uint32_t index);

// Calls `job` once for each index below `count`, and returns when all are done. Each job must write
// only to its own index's output, so that the result is the same for any number of threads.
void workers_run(int threads, uint32_t count, WorkerJob *job, void *context);

int workers_available(void);
