#include "system/workers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MAX_THREADS = 64 };

typedef struct {
    WorkerJob *job;
    void *context;
    uint32_t count;
    atomic_uint next;
} Batch;

static void *work(void *argument) {
    Batch *batch = argument;
    for (;;) {
        uint32_t index = atomic_fetch_add(&batch->next, 1);
        if (index >= batch->count) return NULL;
        batch->job(batch->context, index);
    }
}

void workers_run(int threads, uint32_t count, WorkerJob *job, void *context) {
    Batch batch = {.job = job, .context = context, .count = count};
    pthread_t helpers[MAX_THREADS];
    int started = 0;
    while (started + 1 < threads && started < MAX_THREADS && (uint32_t)started + 1 < count) {
        if (pthread_create(&helpers[started], NULL, work, &batch) != 0) break;
        started++;
    }
    work(&batch);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

int workers_available(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
}
