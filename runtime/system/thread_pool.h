// Shares a loop among threads, in batches of items. No batch may read what another writes, so the
// result is the same for any number of threads.
#pragma once

#include <stdint.h>

typedef void BatchJob(void *context, uint32_t from, uint32_t to);

int thread_pool_cores(void);

// For long work, such as a bake. `threads` counts the caller, and the others end with the call.
void thread_pool_run_once(int threads, uint32_t count, uint32_t batch_size, BatchJob *job,
                          void *context);

// Threads that stay, for the passes of a tick, which are too short to start threads for. One thread
// at a time gives a pool its work. After a `fork`, the child's pool starts threads of its own.
typedef struct ThreadPool ThreadPool;

// Its jobs get this many items at a time, but for the last, whatever the number of threads.
enum { POOL_BATCH = 128 };

// `threads` counts the caller. None starts until there is enough work to share.
ThreadPool *thread_pool_create(int threads);
void thread_pool_destroy(ThreadPool *pool);

// Returns when every item below `count` is done.
void thread_pool_run(ThreadPool *pool, uint32_t count, BatchJob *job, void *context);

static inline uint32_t thread_pool_batches(uint32_t count) {
    return (count + POOL_BATCH - 1) / POOL_BATCH;
}
