#include "system/thread_pool.h"

#include "base/heap.h"
#include "system/clock.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_HELPERS = 7, FEWEST_SHARED = 6 * CREW_STINT };
// A tick's passes follow each other more closely than a sleeping thread can be woken.
#define WAKEFUL_SECONDS 300e-6

struct ThreadPool {
    int threads, started;
    pid_t process; // that the helpers run in, or 0 before they start
    pthread_t helpers[MOST_HELPERS];
    pthread_mutex_t lock;
    pthread_cond_t bell;
    atomic_bool leaving;

    // A helper reads these only while it holds a stint, and they do not change until all are done.
    CrewJob *job;
    void *context;
    uint32_t count;

    // The stints that nobody has taken: the first in the low half, and the end in the high. The
    // caller takes from the front and helpers from the back, so an item tends to stay in one cache.
    _Atomic uint64_t untaken;
    atomic_uint unfinished;
};

static void run_stint(CrewJob *job, void *context, uint32_t count, uint32_t stint) {
    uint32_t from = stint * CREW_STINT;
    job(context, from, count - from < CREW_STINT ? count : from + CREW_STINT);
}

static bool is_empty(uint64_t range) {
    return (uint32_t)range == range >> 32;
}

static void take_stints(ThreadPool *crew, bool from_front) {
    uint64_t range = atomic_load(&crew->untaken);
    while (!is_empty(range)) {
        uint64_t rest = from_front ? range + 1 : range - (UINT64_C(1) << 32);
        if (!atomic_compare_exchange_weak(&crew->untaken, &range, rest)) continue;
        run_stint(crew->job, crew->context, crew->count,
                  (uint32_t)(from_front ? range : rest >> 32));
        atomic_fetch_sub(&crew->unfinished, 1);
        range = atomic_load(&crew->untaken);
    }
}

static bool is_idle(ThreadPool *crew) {
    return is_empty(atomic_load(&crew->untaken)) && !atomic_load(&crew->leaving);
}

static void *help(void *argument) {
    ThreadPool *crew = argument;
    while (!atomic_load(&crew->leaving)) {
        take_stints(crew, false);
        double bedtime = clock_seconds() + WAKEFUL_SECONDS;
        while (is_idle(crew) && clock_seconds() < bedtime) sched_yield();
        if (!is_idle(crew)) continue;
        pthread_mutex_lock(&crew->lock);
        while (is_idle(crew)) pthread_cond_wait(&crew->bell, &crew->lock);
        pthread_mutex_unlock(&crew->lock);
    }
    return NULL;
}

// Helpers take no signals, which are all meant for the thread that runs scripts.
static void start_helpers(ThreadPool *crew) {
    crew->process = getpid();
    crew->started = 0;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->bell, NULL);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->started + 1 < crew->threads && crew->started < MOST_HELPERS &&
           pthread_create(&crew->helpers[crew->started], NULL, help, crew) == 0)
        crew->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void ring(ThreadPool *crew) {
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->bell);
    pthread_mutex_unlock(&crew->lock);
}

ThreadPool *thread_pool_create(int threads) {
    ThreadPool *crew = heap_alloc(1, sizeof *crew);
    crew->threads = threads;
    return crew;
}

void thread_pool_destroy(ThreadPool *crew) {
    if (crew->process == getpid()) {
        atomic_store(&crew->leaving, true);
        ring(crew);
        while (crew->started > 0) pthread_join(crew->helpers[--crew->started], NULL);
    }
    free(crew);
}

void thread_pool_run(ThreadPool *crew, uint32_t count, CrewJob *job, void *context) {
    uint32_t stints = thread_pool_stints(count);
    if (crew->threads < 2 || count < FEWEST_SHARED) {
        for (uint32_t stint = 0; stint < stints; stint++) run_stint(job, context, count, stint);
        return;
    }
    if (crew->process != getpid()) start_helpers(crew);
    crew->job = job;
    crew->context = context;
    crew->count = count;
    atomic_store(&crew->unfinished, stints);
    atomic_store(&crew->untaken, (uint64_t)stints << 32);
    ring(crew);
    take_stints(crew, true);
    // The last stints are nearly done, and on a busy machine a yield would cost far longer.
    double patience = clock_seconds() + WAKEFUL_SECONDS;
    while (atomic_load(&crew->unfinished)) {
        if (clock_seconds() > patience) sched_yield();
    }
}
