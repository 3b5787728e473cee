// Threads that stay, for the passes of a tick, which are too short to start threads for. One thread
// at a time gives a crew its work. After a `fork`, the child's crew starts threads of its own.
#pragma once

#include <stdint.h>

typedef struct ThreadPool ThreadPool;

// A job gets the items in stints of this many, but for the last, whatever the number of threads.
enum { CREW_STINT = 128 };

typedef void CrewJob(void *context, uint32_t from, uint32_t to);

// `threads` counts the caller. None starts until there is enough work to share.
ThreadPool *thread_pool_create(int threads);
void thread_pool_destroy(ThreadPool *crew);

// Returns when every item below `count` is done. No stint may read what another writes.
void thread_pool_run(ThreadPool *crew, uint32_t count, CrewJob *job, void *context);

static inline uint32_t thread_pool_stints(uint32_t count) {
    return (count + CREW_STINT - 1) / CREW_STINT;
}
